// Setting a table: the game, its options, and who sits where.

import { optionFields } from "../play/options.js";
import { startGame } from "../play/start.js";
import { url } from "../site/api.js";
import { h, redraw } from "../site/dom.js";
import { form } from "../site/forms.js";
import { checkbox, field, heading, panel, select } from "../site/parts.js";
import { rulesets } from "../site/rulesets.js";
import { phrase } from "../site/words.js";

const FAMILIES = {
  trix: "Trix and King",
  triomphe: "The Triomphe family",
  pool: "Games for a pool",
};
const SITTERS = {
  club: ["House bot", { type: "bot", level: "club" }],
  random: ["House bot (random)", { type: "bot", level: "random" }],
  open: ["A friend, by link", { type: "open" }],
  me: ["Me", { type: "me" }],
};
const CLOCKS = [
  ["", "No clock"],
  [20, "20 seconds a turn"],
  [60, "A minute a turn"],
  [300, "5 minutes a turn"],
  [86_400, "A day a turn"],
];

export async function draw(_, query) {
  const known = await rulesets();
  const all = [...known.values()];
  const first = known.get(query.get("ruleset")) ?? all[0];
  const setUp = h(".set-up", settingsOf(first));
  function choose(ruleset) {
    redraw(setUp, settingsOf(ruleset));
    history.replaceState(null, "", url("/play", { ruleset: ruleset.key }));
    compact.value = ruleset.key;
    tiles.querySelector(`[value="${ruleset.key}"]`).checked = true;
  }
  const families = [...new Set(all.map(({ family }) => family))].map((family) => ({
    label: FAMILIES[family] ?? phrase(family),
    members: all.filter((ruleset) => ruleset.family === family),
  }));

  const tile = (ruleset) =>
    h(
      "label.tile",
      h("input", {
        type: "radio",
        name: "ruleset",
        value: ruleset.key,
        checked: ruleset === first,
        onchange: () => choose(ruleset),
      }),
      h("b", ruleset.name),
      h("small", playersOf(ruleset)),
    );
  const tiles = h(
    ".tiles",
    families.map(({ label, members }) => h("fieldset", h("legend", label), members.map(tile))),
  );

  // On a phone the tiles would push the form out of sight.
  const option = ({ key, name }) => h("option", { value: key, selected: key === first.key }, name);
  const groups = families.map(({ label, members }) =>
    h("optgroup", { label }, members.map(option)),
  );
  const compact = h("select", { onchange: () => choose(known.get(compact.value)) }, groups);

  return [
    heading("Set a table", "Choose a game, then fill the seats with house bots or friends."),
    h(".new-game", tiles, h(".compact", field("Game", compact)), setUp),
  ];
}

function playersOf({ players }) {
  const unbroken = players.length > 2 && players.at(-1) - players[0] === players.length - 1;
  const counts = unbroken
    ? `${players[0]} to ${players.at(-1)}`
    : players.join(", ").replace(/, (\d)$/, " or $1");
  return `${counts} players`;
}

function settingsOf(ruleset) {
  const options = optionFields(ruleset.options);
  const { players, ...rest } = options.fields;
  const choices = Object.entries(SITTERS).map(([key, [label]]) => [key, label]);
  const seats = Array.from({ length: ruleset.players.at(-1) }, (_, n) =>
    field(`Seat ${n + 1}`, select({}, choices, n === 0 ? "me" : "club")),
  );
  const inUse = () => seats.slice(0, options.read().players ?? ruleset.defaults.players);
  const seating = h(".pairs", inUse());
  if (players) players.addEventListener("change", () => redraw(seating, inUse()));

  const body = [
    h("p", ruleset.summary),
    players,
    seating,
    field("Clock", select({ name: "clock" }, CLOCKS)),
    checkbox("Private", { name: "private" }, "Only those with the link can see it."),
    h(
      "details",
      h("summary", "Options and house rules"),
      h(
        ".stack",
        Object.values(rest),
        checkbox(
          "Rated",
          { name: "rated", checked: true },
          "Counts only in a public, strict game between different people.",
        ),
      ),
    ),
  ];
  const start = (data) =>
    startGame({
      ruleset: ruleset.key,
      options: options.read(),
      seats: inUse().map((seat) => SITTERS[seat.control.value][1]),
      visibility: data.has("private") ? "private" : "public",
      rated: data.has("rated") ? undefined : false,
      turn_seconds: Number(data.get("clock")) || undefined,
    });
  return panel(ruleset.name, form(body, h("button.primary", "Start the game"), start));
}
