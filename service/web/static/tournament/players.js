// The players as an official sees them, with a remedy for whatever happens to one.

import { Problem, patch, post, remove } from "../site/api.js";
import { h } from "../site/dom.js";
import { onDrop } from "../site/dropping.js";
import { ask } from "../site/forms.js";
import { t } from "../site/language.js";
import { isolated } from "../site/names.js";
import { badge, checkbox, copyable, dataTable, empty, field } from "../site/parts.js";
import { qrCode } from "../site/qr.js";
import { choose } from "./choices.js";
import { findPlayer, ownEntry, partnerOf, readEntries } from "./entries.js";
import { addFromFile, addPlayer } from "./entry-list.js";
import { handOverLinks, linkInAdvance } from "./new-links.js";
import { pathOf } from "./news.js";
import { plainName } from "./rounds.js";

const SPREADSHEETS = ".xlsx,.xls,.ods,.csv,.tsv,.txt";

export async function players({ tournament, may, chosen }) {
  const { status, partnerships } = tournament;
  const listed = await readEntries(tournament);
  // Before the start the API forgets who withdrew, so this page keeps those withdrawn from it.
  chosen.withdrawn ??= new Map();
  for (const { player } of listed) chosen.withdrawn.delete(player);
  const entered = [...listed, ...(status === "waiting" ? chosen.withdrawn.values() : [])];
  entered.sort((one, other) => (one.name ?? "").localeCompare(other.name ?? ""));

  const change = (entry) =>
    h(
      "button.small",
      {
        "data-key": entry.player,
        "aria-label": t("Change {name}", { name: entry.name }),
        onclick: () => changePlayer(tournament, entry, chosen.withdrawn),
      },
      t("Change"),
    );
  const columns = [
    {
      title: t("Player"),
      cell: (entry) => [plainName(entry), entry.withdrawn && [" ", badge(t("Withdrawn"))]],
    },
    partnerships === "fixed" && { title: t("Partner"), cell: (entry) => partnerOf(entry, entered) },
    { title: h("span.unseen", t("Change")), numeric: true, cell: change },
  ];
  const mayAdd = status === "playing" || (status === "waiting" && may.organize);
  const lacksPartner = (entry) => partnerships === "fixed" && !entry.withdrawn && !entry.partner;
  const isClosed = status === "playing" && tournament.format === "knockout";
  return [
    isClosed &&
      h("p.quiet", t("A knockout takes no late arrivals. A substitute can take someone's place.")),
    mayAdd && (!isClosed || entered.some(lacksPartner)) && adding(tournament, may),
    entered.length
      ? dataTable(t("Players"), columns.filter(Boolean), entered)
      : empty(t("Nobody has entered yet. Players can also enter themselves on this page.")),
    ownEntry(tournament, listed, t("Enter myself")),
  ];
}

function adding(tournament, may) {
  const take = (file) => addFromFile(tournament, may, file);
  onDrop(take);
  function onchange() {
    const [file] = input.files;
    input.value = "";
    if (file) take(file);
  }
  const input = h("input", { type: "file", accept: SPREADSHEETS, hidden: true, onchange });
  return h(
    ".row",
    h(
      "button",
      { "data-key": "add", onclick: () => addPlayer(tournament, may) },
      t("Add a player"),
    ),
    h("button", { onclick: () => input.click() }, t("Add from a spreadsheet")),
    input,
  );
}

function changePlayer(tournament, entry, formerEntries) {
  const { player, name, withdrawn, partner } = entry;
  const path = `${pathOf(tournament)}/entries/${player}`;
  const playing = tournament.status === "playing";
  const open = playing || tournament.status === "waiting";
  const inPair = playing && partner && !withdrawn;
  async function withdraw(alone) {
    await remove(path, { alone });
    formerEntries.set(player, { ...entry, withdrawn: true });
  }
  return choose(isolated(name ?? t("Erased player")), [
    open && withdrawn && name && [t("Undo the withdrawal"), () => post(`${path}/reinstate`)],
    open && !withdrawn && [inPair ? t("Withdraw the pair") : t("Withdraw"), () => withdraw(false)],
    inPair && [t("Withdraw, while the partner stays"), () => withdraw(true)],
    playing && [t("Put in a substitute"), () => substitute(tournament, entry)],
    name && [t("Correct the name"), () => rename(entry)],
    name && [t("Sign in a phone"), () => signIn(entry)],
  ]);
}

const nameInput = (value) =>
  h("input", { name: "name", value, required: true, maxlength: 64, dir: "auto" });

function rename({ player, name }) {
  return ask(t("Correct the name"), field(t("Name"), nameInput(name)), t("Save"), (data) =>
    patch(`/v1/players/${player}`, { name: data.get("name") }).catch(sayWhoMay),
  );
}

function sayWhoMay(problem) {
  if (problem.code !== "forbidden" || problem.reason === "plays_against") throw problem;
  const detail = t(
    "Only this player or an admin can do that, unless you made the account and it has no password.",
  );
  throw new Problem(403, { code: "forbidden", detail });
}

async function signIn({ player, name }) {
  const link = await post(`/v1/players/${player}/sign-in-links`).catch(sayWhoMay);
  await ask(t("Sign in a phone"), [
    h("p", t("Let only {name} scan this. It works once.", { name: h("bdi", name) })),
    qrCode(link.qr, t("Sign-in code")),
    copyable(t("Or send this link"), link.url),
  ]);
}

function substitute(tournament, { player, name, withdrawn }) {
  const body = [
    h(
      "p",
      { ".warning": withdrawn },
      withdrawn
        ? t(
            "The substitute takes over the points of {name}, who has withdrawn. To let them start from nothing, use Add a player instead.",
            { name: h("bdi", name) },
          )
        : t("The substitute takes over the points of {name}, and the seat at once.", {
            name: h("bdi", name),
          }),
    ),
    field(t("Substitute's name"), nameInput()),
    checkbox(t("They are new here: make an account"), { name: "new" }),
  ];
  // So that trying again after a refusal does not find the new name taken.
  const made = new Map();
  async function account(given) {
    if (!made.has(given)) made.set(given, await post("/v1/players", { name: given }));
    return made.get(given);
  }
  return ask(t("Put in a substitute"), body, t("Substitute"), async (data) => {
    const given = data.get("name");
    const found = await (data.has("new") ? account(given) : findPlayer(given));
    if (!found)
      throw new Problem(404, { detail: t("No player has that name. Are they new here?") });
    const link = data.has("new") ? await linkInAdvance(tournament, found.id) : null;
    const change = { player, substitute: found.id, take_over_points: withdrawn };
    await post(`${pathOf(tournament)}/substitutions`, change);
    handOverLinks(tournament, [{ name: found.name, link }]);
  });
}
