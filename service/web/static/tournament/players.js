// The players as an official sees them, with a remedy for whatever happens to one.

import { Problem, patch, post, remove } from "../site/api.js";
import { h } from "../site/dom.js";
import { onDrop } from "../site/dropping.js";
import { ask } from "../site/forms.js";
import { isolated } from "../site/names.js";
import { badge, checkbox, copyable, dataTable, empty, field } from "../site/parts.js";
import { qrCode } from "../site/qr.js";
import { choose } from "./choices.js";
import { findPlayer, ownEntry, partnerOf, readEntries } from "./entries.js";
import { addFromFile, addPlayer } from "./entry-list.js";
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
        "aria-label": `Change ${entry.name}`,
        onclick: () => changePlayer(tournament, entry, chosen.withdrawn),
      },
      "Change",
    );
  const columns = [
    {
      title: "Player",
      cell: (entry) => [plainName(entry), entry.withdrawn && [" ", badge("Withdrawn")]],
    },
    partnerships === "fixed" && { title: "Partner", cell: (entry) => partnerOf(entry, entered) },
    { title: h("span.unseen", "Change"), numeric: true, cell: change },
  ];
  const mayAdd = status === "playing" || (status === "waiting" && may.organize);
  return [
    mayAdd && adding(tournament, may),
    entered.length
      ? dataTable("Players", columns.filter(Boolean), entered)
      : empty("Nobody has entered yet. Players can also enter themselves on this page."),
    ownEntry(tournament, listed, "Enter myself"),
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
    h("button", { "data-key": "add", onclick: () => addPlayer(tournament, may) }, "Add a player"),
    h("button", { onclick: () => input.click() }, "Add from a spreadsheet"),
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
  return choose(isolated(name ?? "Erased player"), [
    open && withdrawn && ["Undo the withdrawal", () => post(`${path}/reinstate`)],
    open && !withdrawn && [inPair ? "Withdraw the pair" : "Withdraw", () => withdraw(false)],
    inPair && ["Withdraw, while the partner stays", () => withdraw(true)],
    playing && ["Put in a substitute", () => substitute(tournament, entry)],
    name && ["Correct the name", () => rename(entry)],
    name && ["Sign in a phone", () => signIn(entry)],
  ]);
}

const nameInput = (value) =>
  h("input", { name: "name", value, required: true, maxlength: 64, dir: "auto" });

function rename({ player, name }) {
  return ask("Correct the name", field("Name", nameInput(name)), "Save", (data) =>
    patch(`/v1/players/${player}`, { name: data.get("name") }),
  );
}

async function signIn({ player, name }) {
  const link = await post(`/v1/players/${player}/sign-in-links`);
  await ask("Sign in a phone", [
    h("p", "Let only ", h("bdi", name), " scan this. It works once."),
    qrCode(link.qr, "Sign-in code"),
    copyable("Or send this link", link.url),
  ]);
}

function substitute(tournament, { player, name, withdrawn }) {
  const body = [
    h(
      "p",
      { ".warning": withdrawn },
      ["The substitute takes over the points of ", h("bdi", name)],
      withdrawn
        ? ", who has withdrawn. To let them start from nothing, use Add a player instead."
        : ", and the seat at once.",
    ),
    field("Substitute's name", nameInput()),
    checkbox("They are new here: make an account", { name: "new" }),
  ];
  return ask("Put in a substitute", body, "Substitute", async (data) => {
    const given = data.get("name");
    const found =
      (await findPlayer(given)) ??
      (data.has("new") && (await post("/v1/players", { name: given })));
    if (!found) throw new Problem(404, { detail: "No player has that name. Are they new here?" });
    const change = { player, substitute: found.id, take_over_points: withdrawn };
    await post(`${pathOf(tournament)}/substitutions`, change);
  });
}
