// An organiser who plays online could read an opponent's cards with a sign-in link. So they get
// links only as they make accounts, or before the start, and must keep those.

import { post } from "../site/api.js";
import { h } from "../site/dom.js";
import { save } from "../site/download.js";
import { ask } from "../site/forms.js";
import { t } from "../site/language.js";
import { copyable } from "../site/parts.js";
import { me } from "../site/session.js";
import { day } from "../site/words.js";
import { readEntries } from "./entries.js";
import { pageOf } from "./news.js";

/** @import { Link, TournamentView } from "triomphe-api" */
/** @typedef {{ name: string, link: Link }} LinkedPlayer */

/**
 * Shows the links that came with new accounts, if any did.
 * @param {TournamentView} tournament
 * @param {{ name: string, link?: Link | null }[]} registered
 */
export async function handOverLinks(tournament, registered) {
  const players = registered.flatMap(({ name, link }) => (link ? [{ name, link }] : []));
  if (!players.length) return;
  for (;;) {
    const isKept = await showLinks(tournament, players);
    if (isKept || tournament.status === "waiting") return;
    const words = t("You have not printed, saved or copied them, and you cannot make them again.");
    if (await ask(t("Lose these links?"), h("p", words), t("Lose them"))) return;
  }
}

/**
 * For the question before the start.
 * @param {TournamentView} tournament
 */
export async function lastChanceForLinks(tournament) {
  if (!(await playsOnline(tournament))) return null;
  const words = t(
    "This is your last chance to make sign-in links for the players. You play too, so you can make none while the tournament runs.",
  );
  const link = h("a", { href: pageOf(tournament, "print") }, t("Print sign-in slips first"));
  return h("p.warning", words, " ", link);
}

/**
 * A new substitute's link, if it could not be made once they are in the tournament.
 * @param {TournamentView} tournament
 * @param {string} player
 * @returns {Promise<Link | null>}
 */
export async function linkInAdvance(tournament, player) {
  return (await playsOnline(tournament)) ? post(`/v1/players/${player}/sign-in-links`) : null;
}

/** @param {TournamentView} tournament */
async function playsOnline(tournament) {
  if (tournament.venue !== "online") return false;
  return (await readEntries(tournament)).some(({ player }) => player === me()?.id);
}

/**
 * It has no QR code, since asking the server for one would put the link in a proxy's log.
 * @param {TournamentView} tournament
 * @param {LinkedPlayer} player
 */
function slip(tournament, { name, link }) {
  const date = day(link.expires_at);
  return h(
    "section",
    h("h2", h("bdi", name)),
    h("p", h("bdi", tournament.name)),
    h("code.origin", { dir: "ltr" }, link.url),
    h("small", t("Open this address to sign in. It works once, until {date}.", { date })),
  );
}

/**
 * Resolves with whether they were printed, saved or copied.
 * @param {TournamentView} tournament
 * @param {LinkedPlayer[]} players
 */
async function showLinks(tournament, players) {
  let isKept = false;
  /** @param {unknown} label @param {() => void} keep */
  function button(label, keep) {
    const onclick = () => {
      isKept = true;
      keep();
    };
    return h("button", { type: "button", onclick }, label);
  }
  const slips = players.map((player) => slip(tournament, player));
  const sheet = h(".cut-outs.print-only", slips);
  const text = players.map(({ name, link }) => `${name}\n${link.url}\n`).join("\n");
  const links = players.map(({ name, link }) => copyable(h("bdi", name), link.url));
  const body = [
    h(
      "p.warning",
      t(
        "Print or save these now. You play too, so you can make no new link for a player while the tournament runs.",
      ),
    ),
    h("p", t("Each link opens its player's account, once. Give it only to them.")),
    h(
      ".row",
      button(t("Print"), () => print()),
      button(t("Save as a file"), () => save(new Blob([text]), "sign-in-links.txt")),
    ),
    h(".stack", { oncopy: () => (isKept = true) }, links),
  ];
  document.body.append(sheet);
  await ask(t("Sign-in links for the new players"), body);
  sheet.remove();
  return isKept;
}
