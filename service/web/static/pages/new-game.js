// Setting a table: the game, its options, and who sits where.

import { optionFields } from "../play/options.js";
import { rulesButton } from "../play/rules.js";
import { startGame } from "../play/start.js";
import { url } from "../site/api.js";
import { h, listed, redraw } from "../site/dom.js";
import { form } from "../site/forms.js";
import { t } from "../site/language.js";
import { checkbox, field, heading, panel, select } from "../site/parts.js";
import { rulesets } from "../site/rulesets.js";
import { phrase } from "../site/words.js";

const FAMILIES = {
  trumps: t("Trumps"),
  trix: t("Trix and King"),
  triomphe: t("The Triomphe family"),
  pool: t("Games for a pool"),
};
const SITTERS = {
  club: [t("House bot"), { type: "bot", level: "club" }],
  expert: [t("House bot (expert)"), { type: "bot", level: "expert" }],
  random: [t("House bot (random)"), { type: "bot", level: "random" }],
  open: [t("A friend, by link"), { type: "open" }],
  me: [t("Me"), { type: "me" }],
};
const AT_A_REAL_TABLE = [
  ["guest", t("A guest")],
  ["open", t("A friend with a phone, by link")],
  ["me", t("Me")],
];
const ON_LEAVE = [
  ["end", t("The game ends")],
  ["bot", t("A house bot takes the seat over")],
];
const CLOCKS = [
  ["", t("No clock")],
  [20, t("20 seconds a turn")],
  [60, t("A minute a turn")],
  [300, t("5 minutes a turn")],
  [86_400, t("A day a turn")],
];

export async function draw(_, query) {
  const known = await rulesets();
  const all = [...known.values()];
  const first = known.get(query.get("ruleset")) ?? all[0];
  const venue = query.get("venue") === "in_person" ? "in_person" : null;
  const setUp = h(".set-up", settingsOf(first, venue));
  function choose(ruleset) {
    redraw(setUp, settingsOf(ruleset, venue));
    history.replaceState(null, "", url("/play", { ruleset: ruleset.key, venue }));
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
    venue
      ? heading(
          t("Keep the score"),
          t("For a table with real cards. Name the players in order of play."),
        )
      : heading(
          t("Set a table"),
          t("Choose a game, then fill the seats with house bots or friends."),
          h("a", { href: "/play?venue=in_person" }, t("Playing with real cards?")),
        ),
    h(".new-game", tiles, h(".compact", field(t("Game"), compact)), setUp),
  ];
}

function playersOf({ players }) {
  const unbroken = players.length > 2 && players.at(-1) - players[0] === players.length - 1;
  if (unbroken) return t("{least} to {most} players", { least: players[0], most: players.at(-1) });
  const counts = listed(players, ` ${t("or")} `)
    .flat()
    .join("");
  return t("{counts} players", { counts });
}

function realSeat(n) {
  const name = h("input", { required: true, maxlength: 64, dir: "auto" });
  const named = field(t("Name of guest {n}", { n: n + 1 }), name);
  const onchange = () => (named.hidden = name.disabled = who.value !== "guest");
  const who = select({ onchange }, AT_A_REAL_TABLE, n === 0 ? "me" : "guest");
  onchange();
  const read = () => SITTERS[who.value]?.[1] ?? { type: "guest", name: name.value };
  return Object.assign(h(".stack", field(t("Seat {n}", { n: n + 1 }), who), named), { read });
}

function settingsOf(ruleset, venue) {
  const options = optionFields(ruleset.options);
  const { players, ...rest } = options.fields;
  const choices = Object.entries(SITTERS).map(([key, [label]]) => [key, label]);
  const seats = Array.from({ length: ruleset.players.at(-1) }, (_, n) =>
    venue
      ? realSeat(n)
      : field(t("Seat {n}", { n: n + 1 }), select({}, choices, n === 0 ? "me" : "club")),
  );
  const inUse = () => seats.slice(0, options.read().players ?? ruleset.defaults.players);
  const seating = h(".pairs", inUse());
  if (players) players.addEventListener("change", () => redraw(seating, inUse()));

  const body = [
    h("p", ruleset.summary),
    rulesButton(ruleset, {}),
    players,
    seating,
    !venue && field(t("Clock"), select({ name: "clock" }, CLOCKS)),
    !venue && field(t("If a player leaves"), select({ name: "on_leave" }, ON_LEAVE)),
    checkbox(t("Private"), { name: "private" }, t("Only those with the link can see it.")),
    h(
      "details",
      h("summary", t("Options and house rules")),
      h(
        ".stack",
        Object.values(rest),
        !venue &&
          checkbox(
            t("Rated"),
            { name: "rated", checked: true },
            t("Counts only in a public, strict game between different people."),
          ),
      ),
    ),
  ];
  const start = (data) =>
    startGame({
      ruleset: ruleset.key,
      options: options.read(),
      seats: inUse().map((seat) => seat.read?.() ?? SITTERS[seat.control.value][1]),
      venue: venue ?? undefined,
      visibility: data.has("private") ? "private" : "public",
      rated: data.has("rated") ? undefined : false,
      on_leave: data.get("on_leave") ?? undefined,
      turn_seconds: Number(data.get("clock")) || undefined,
    });
  return panel(ruleset.name, form(body, h("button.primary", t("Start the game")), start));
}
