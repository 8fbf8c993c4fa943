// Before a tournament starts: who has entered, entering, and finding a partner.

import { Problem, get, getAll, post, randomHex, remove } from "../site/api.js";
import { h } from "../site/dom.js";
import { ask, form } from "../site/forms.js";
import { requireAccount } from "../site/joining.js";
import { t } from "../site/language.js";
import { playerLink } from "../site/names.js";
import { dataTable, empty, field } from "../site/parts.js";
import { me } from "../site/session.js";
import { changed, pathOf } from "./news.js";

export const readEntries = (tournament) =>
  getAll(`${pathOf(tournament)}/entries`, { invite: tournament.invite });

export async function entries({ tournament }) {
  const entered = await readEntries(tournament);
  const columns = [
    { title: t("Player"), cell: playerLink },
    tournament.partnerships === "fixed" && {
      title: t("Partner"),
      cell: (entry) => partnerOf(entry, entered),
    },
  ];
  return [
    ownEntry(tournament, entered),
    entered.length
      ? dataTable(t("Entries"), columns.filter(Boolean), entered, isMine)
      : empty(t("Nobody has entered yet.")),
  ];
}

const isMine = (entry) => entry.player === me()?.id;

export function partnerOf({ partner, confirmed }, entered) {
  const entry = entered.find(({ player }) => player === partner);
  if (!partner) return t("No partner yet");
  return confirmed && entry ? playerLink(entry) : t("Waiting for an answer");
}

/** Entering, inviting, accepting and withdrawing. */
export function ownEntry(tournament, entered, label = t("Enter")) {
  if (tournament.status !== "waiting") return null;
  const path = `${pathOf(tournament)}/entries`;
  const mine = entered.find(isMine);
  const inPairs = tournament.partnerships === "fixed";

  async function enter(partner) {
    if (!(await requireAccount())) return;
    // Entropy given after the server's commitment is what stops it choosing the cards.
    await post(path, { partner, entropy: randomHex(), invite: tournament.invite });
    changed();
  }
  async function withdraw() {
    await remove(`${path}/${me().id}`);
    changed();
  }
  async function invite() {
    if (!(await requireAccount())) return;
    const free = entered.filter((entry) => !entry.partner && !isMine(entry) && entry.name);
    const input = h("input", { name: "partner", dir: "auto", required: true, list: "free" });
    const body = [
      field(
        t("Partner's name"),
        input,
        t("They are asked on whichever page of this site they open."),
      ),
      h(
        "datalist",
        { id: "free" },
        free.map(({ name }) => h("option", { value: name })),
      ),
    ];
    await ask(t("Invite a partner"), body, t("Invite"), async (data) =>
      enter((await playerNamed(data.get("partner"))).id),
    );
  }

  const invitation = ({ player, name }) =>
    h(
      ".call",
      h("span", t("{name} asks you to be their partner.", { name: h("bdi", name) })),
      h("button.primary", { onclick: () => enter(player) }, t("Accept")),
    );
  const inviting = entered.filter(
    ({ player, partner }) => partner && partner === me()?.id && mine?.partner !== player,
  );
  const buttons = [
    mine ? h("button", t("Withdraw")) : h("button", { ".primary": label === t("Enter") }, label),
    inPairs &&
      !(mine?.partner && mine.confirmed) &&
      h("button", { type: "button", onclick: invite }, t("Invite a partner")),
  ];
  const hint = inPairs && h("p.quiet", t("Those with no partner at the start are given one."));
  return [inviting.map(invitation), form(hint, buttons, () => (mine ? withdraw() : enter()))];
}

export async function findPlayer(name) {
  return (await get("/v1/players", { name: name.trim() })).items[0];
}

export async function playerNamed(name) {
  const found = await findPlayer(name);
  if (!found)
    throw new Problem(404, {
      code: "not_found",
      detail: t("No player is named {name}.", { name }),
    });
  return found;
}
