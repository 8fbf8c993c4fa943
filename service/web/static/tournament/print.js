// To print and cut up: a card for each table, and a sign-in slip for each player.

import { get, getAll, post } from "../site/api.js";
import { h, redraw, separated } from "../site/dom.js";
import { t } from "../site/language.js";
import { heading } from "../site/parts.js";
import { qrCode } from "../site/qr.js";
import { me } from "../site/session.js";
import { day } from "../site/words.js";
import { readEntries } from "./entries.js";
import { pageOf, pathOf, tablePage } from "./news.js";
import { myRole } from "./rights.js";
import { plainName } from "./rounds.js";

export async function draw(read) {
  const tournament = await read();
  const progress = h("progress", { hidden: true, "aria-label": t("Making the codes") });
  const remark = h("p.quiet", { role: "status" });
  const sheet = h(".cut-outs");
  const printButton = h("button.primary", { hidden: true, onclick: () => print() }, t("Print"));

  /** One at a time, since each is a request. */
  async function fill(items, cutOut) {
    redraw(sheet);
    redraw(remark);
    for (const button of buttons) button.disabled = true;
    Object.assign(progress, { hidden: false, max: items.length || 1, value: 0 });
    try {
      for (const item of items) {
        sheet.append(await cutOut(item));
        progress.value++;
      }
    } finally {
      for (const button of buttons) button.disabled = false;
      progress.hidden = true;
      printButton.hidden = !sheet.children.length;
    }
  }
  async function tableCards() {
    const { round, invite } = await read();
    const tables = round ? await getAll(`${pathOf(tournament)}/tables`, { round, invite }) : [];
    await fill(tables, (table) => tableCard(tournament, table));
    if (!round) redraw(remark, t("The tables are drawn when the tournament starts."));
  }
  async function signInSlips() {
    const players = (await readEntries(tournament)).filter((one) => one.name && !one.withdrawn);
    players.sort((one, other) => one.name.localeCompare(other.name));
    const [others, opponents, role] = [[], [], await myRole()];
    await fill(players, async (entry) => {
      try {
        if (await mayNeedSlip(entry, role)) return await signInSlip(tournament, entry);
      } catch (problem) {
        if (problem.code !== "forbidden") throw problem;
        if (problem.reason === "plays_against") {
          opponents.push(plainName(entry));
          return "";
        }
      }
      others.push(plainName(entry));
      return "";
    });
    redraw(
      remark,
      t("A slip opens its player's account, so hand it only to them."),
      " ",
      others.length > 0 &&
        t("These sign in by themselves: {names}.", { names: separated(others, t(", ")) }),
      " ",
      opponents.length > 0 &&
        t(
          "You are playing against these online, and a slip would show you their cards, so ask an admin who does not play: {names}.",
          { names: separated(opponents, t(", ")) },
        ),
    );
  }

  const buttons = [
    h("button", { onclick: tableCards }, t("Table cards")),
    h("button", { onclick: signInSlips }, t("Sign-in slips")),
  ];
  const back = h(
    "a",
    { href: pageOf(tournament) },
    t("Back to {event}", { event: h("bdi", tournament.name) }),
  );
  return [
    h(
      ".stack.unprinted",
      heading(t("Print"), back),
      h(".row", buttons, printButton),
      progress,
      remark,
    ),
    sheet,
  ];
}

async function tableCard({ name, venue }, table) {
  const { qr } = await get("/v1/qr-code", { text: location.origin + tablePage(table) });
  return h(
    "section",
    h("h2", t("Table {number}", { number: table.number })),
    h("p", h("bdi", name), " · ", t("Round {round}", { round: table.round })),
    h(
      "ol",
      table.seats.map((seat) => h("li", plainName(seat))),
    ),
    qrCode(qr, t("Table {number}", { number: table.number })),
    h("small", venue === "online" ? t("Scan to play.") : t("Scan to enter the scores.")),
  );
}

/** The server lets an admin make anyone's link, but paper must not open a guarded account. */
async function mayNeedSlip({ player }, role) {
  if (role !== "admin") return player !== me()?.id;
  const account = await get(`/v1/players/${player}/account`);
  return !account.has_password && account.role === "player";
}

async function signInSlip({ name }, entry) {
  const link = await post(`/v1/players/${entry.player}/sign-in-links`);
  return h(
    "section",
    h("h2", plainName(entry)),
    h("p", h("bdi", name)),
    qrCode(link.qr, t("Sign-in code")),
    h(
      "small",
      t("Scan to sign in. It works once, until {expires_at}.", {
        expires_at: day(link.expires_at),
      }),
    ),
  );
}
