// Adding players, typed or from a spreadsheet. Every name is shown before any account is made.

import { Problem, post } from "../site/api.js";
import { h, redraw } from "../site/dom.js";
import { ask } from "../site/forms.js";
import { badge, checkbox, field, prose, select } from "../site/parts.js";
import { changed, pathOf } from "./news.js";

const ENCODINGS = [
  ["", "As recognised"],
  ["windows-1254", "Turkish"],
  ["windows-1256", "Arabic"],
  ["windows-1252", "Western European"],
];

export async function addPlayer(tournament, may) {
  const input = (name, required) => h("input", { name, required, maxlength: 64, dir: "auto" });
  const hint = "Without one, they take an empty place in a pair.";
  const body = [
    field("Name", input("player", true)),
    tournament.partnerships === "fixed" && field("Partner", input("partner"), hint),
    tournament.round > 0 && h("p.quiet", "They are seated from the next round."),
  ];
  const typed = await ask("Add a player", body, "Next", (data) =>
    csvOf([Object.fromEntries(data)]),
  );
  if (typed) await addFromFile(tournament, may, typed);
}

export async function addFromFile(tournament, may, file) {
  const path = `${pathOf(tournament)}/entry-list`;
  const preview = h(".stack");
  let rows = [];

  async function read(encoding) {
    rows = [];
    try {
      const found = await post(path, file, { preview: true, encoding });
      rows = found.rows;
      redraw(
        preview,
        found.warnings.map((warning) => h("p.warning", warning)),
        rows.map(row),
      );
    } catch (problem) {
      if (!(problem instanceof Problem)) throw problem;
      redraw(preview, h("p.refusal", prose(problem.message)));
    }
  }
  async function enter(data) {
    const ticked = rows.filter((_, n) => data.has(`row${n}`));
    if (!ticked.length) throw new Problem(400, { detail: "Nobody is ticked." });
    await post(path, csvOf(ticked), { register: may.register });
    changed();
  }

  await read();
  const letters = select({ onchange: () => read(letters.value) }, ENCODINGS);
  const isText = /\.(csv|tsv|txt)$/i.test(file.name ?? "");
  const body = [
    h("p.quiet", "A new name gets an account. A known name is the person who has that account."),
    isText && field("Language of the names", letters, "Change it if any letters look wrong."),
    preview,
  ];
  await ask("Check the names", body, "Enter them", enter);
}

function row({ player, partner, known, partner_known: partnerKnown }, n) {
  const person = (name, has) => [h("bdi", name), " ", has ? badge("Known") : badge("New", "good")];
  const label = [person(player, known), partner && [" & ", person(partner, partnerKnown)]];
  return checkbox(label, { name: `row${n}`, checked: true });
}

function csvOf(rows) {
  const quoted = (name) => `"${(name ?? "").replaceAll('"', '""')}"`;
  const lines = rows.map(({ player, partner }) => `${quoted(player)},${quoted(partner)}\n`);
  return new Blob(["\ufeffplayer,partner\n", ...lines]);
}
