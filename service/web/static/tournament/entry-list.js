// Adding players, typed or from a spreadsheet. Every name is shown before any account is made.

import { Problem, post } from "../site/api.js";
import { h, redraw } from "../site/dom.js";
import { ask } from "../site/forms.js";
import { t } from "../site/language.js";
import { badge, checkbox, field, prose, select } from "../site/parts.js";
import { handOverLinks } from "./new-links.js";
import { changed, pathOf } from "./news.js";
import { enterList } from "./strangers.js";

const ENCODINGS = [
  ["", t("As recognised")],
  ["windows-1254", t("Turkish")],
  ["windows-1256", t("Arabic")],
  ["windows-1252", t("Western European")],
];

export async function addPlayer(tournament, may) {
  const input = (name, required) => h("input", { name, required, maxlength: 64, dir: "auto" });
  const hint = t("Without one, they take an empty place in a pair.");
  const body = [
    field(t("Name"), input("player", true)),
    tournament.partnerships === "fixed" && field(t("Partner"), input("partner"), hint),
    tournament.round > 0 && h("p.quiet", t("They are seated from the next round.")),
  ];
  const typed = await ask(t("Add a player"), body, t("Next"), (data) =>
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
    if (!ticked.length) throw new Problem(400, { detail: t("Nobody is ticked.") });
    const report = await enterList(path, csvOf(ticked), may.register);
    changed();
    // Here, so that the links are shown even if the dialog was closed while it waited.
    handOverLinks(tournament, report.registered);
  }

  await read();
  const letters = select({ onchange: () => read(letters.value) }, ENCODINGS);
  const isText = /\.(csv|tsv|txt)$/i.test(file.name ?? "");
  const body = [
    h("p.quiet", t("A new name gets an account. Any other means the person who has that account.")),
    isText && field(t("Language of the names"), letters, t("Change it if any letters look wrong.")),
    preview,
  ];
  await ask(t("Check the names"), body, t("Enter them"), enter);
}

function row({ player, partner, known, partner_known: partnerKnown, strangers }, n) {
  const person = (name, has) => [
    h("bdi", name),
    " ",
    strangers.includes(name)
      ? badge(t("May be a stranger"), "warn")
      : has
        ? badge(t("Known"))
        : badge(t("New"), "good"),
  ];
  const label = [person(player, known), partner && [" & ", person(partner, partnerKnown)]];
  return checkbox(label, { name: `row${n}`, checked: true });
}

function csvOf(rows) {
  const quoted = (name) => `"${(name ?? "").replaceAll('"', '""')}"`;
  const lines = rows.map(({ player, partner }) => `${quoted(player)},${quoted(partner)}\n`);
  return new Blob(["\ufeffplayer,partner\n", ...lines]);
}
