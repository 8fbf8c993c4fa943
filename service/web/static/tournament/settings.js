// The form that makes a tournament, and changes it before the start.

import { optionFields } from "../play/options.js";
import { getAll, patch, post, put } from "../site/api.js";
import { h, redraw } from "../site/dom.js";
import { ask, form } from "../site/forms.js";
import { t } from "../site/language.js";
import { checkbox, field, heading, panel, select } from "../site/parts.js";
import { rulesetChoices, rulesets } from "../site/rulesets.js";
import { duration } from "../site/words.js";
import { playerNamed } from "./entries.js";
import { changed, pathOf } from "./news.js";
import { myRole, organizes } from "./rights.js";

const VENUES = [
  ["in_person", t("With real cards")],
  ["online", t("Online")],
];
const FORMATS = [
  ["swiss", t("Swiss: those level on points meet")],
  ["round_robin", t("Round robin: everyone meets everyone")],
  ["knockout", t("Knockout: the losers go out")],
  ["duplicate", t("Duplicate: the same deals at every table")],
];
const SEEDINGS = [
  ["entry_order", t("In the order of entry, best first")],
  ["draw", t("By a draw")],
];
const CLOCKS = {
  "": t("No clock"),
  20: t("20 seconds"),
  60: t("A minute"),
  300: t("5 minutes"),
  86400: t("A day"),
};
// The options that decide how many sit at a table, and for how long.
const FOREMOST = ["players", "kingdoms", "hands"];
const USUAL = {
  ruleset: "trix",
  format: "swiss",
  venue: "in_person",
  turn_seconds: 60,
  rated: true,
};

export async function newTournament() {
  if (!organizes(await myRole())) {
    return heading(t("New tournament"), t("Ask an admin of this site to make you an organiser."));
  }
  const { body, read } = conditionFields(await rulesets(), USUAL);
  async function create(data) {
    const { id } = await post("/v1/tournaments", { name: data.get("name"), ...read(data) });
    location.assign(`/tournaments/${id}`);
  }
  return h(
    ".narrow",
    heading(t("New tournament"), t("You can change all of this until you start it.")),
    panel(null, form([nameField(), body], h("button.primary", t("Create")), create)),
  );
}

export async function changeSettings(tournament) {
  const conditions =
    tournament.status === "waiting" && conditionFields(await rulesets(), tournament);
  const { invite } = tournament;
  const staff = {
    ...tournament,
    commentators: await getAll(`${pathOf(tournament)}/commentators`, { invite }),
  };
  const people = (label, name, hint) => {
    const now = staff[name].map((one) => one.name).filter(Boolean);
    return field(label, h("textarea", { name, rows: 2, dir: "auto" }, now.join("\n")), hint);
  };
  const body = [
    nameField(tournament.name),
    conditions.body,
    people(
      t("Directors"),
      "directors",
      t("One name a line. They enter scores and make rulings, except where they play."),
    ),
    people(
      t("Appeals committee"),
      "appeals",
      t("One name a line. They hear appeals against a ruling."),
    ),
    people(t("Commentators"), "commentators", t("One name a line. They write notes on the play.")),
  ];
  await ask(t("Settings"), body, t("Save"), async (data) => {
    const [directors, appeals, commentators] = await Promise.all(
      ["directors", "appeals", "commentators"].map((name) => idsOf(data.get(name))),
    );
    await patch(pathOf(tournament), {
      name: data.get("name"),
      appeals,
      ...conditions.read?.(data),
    });
    await put(`${pathOf(tournament)}/directors`, { directors });
    await put(`${pathOf(tournament)}/commentators`, { commentators });
    changed();
  });
}

async function idsOf(lines) {
  const names = lines.split("\n").filter((name) => name.trim());
  return (await Promise.all(names.map(playerNamed))).map(({ id }) => id);
}

const nameField = (value) =>
  field(t("Name"), h("input", { name: "name", value, required: true, maxlength: 64, dir: "auto" }));

const number = (name, value, max, placeholder) =>
  h("input", { name, value, type: "number", min: 1, max, placeholder });

/** `{ body, read(data) }`. Only the fields that apply to what is chosen are shown. */
function conditionFields(known, now) {
  const game = select({ name: "ruleset" }, rulesetChoices(known), now.ruleset);
  const venue = select({ name: "venue" }, VENUES, now.venue);
  const format = select({ name: "format" }, FORMATS, now.format);
  const clocks = {
    ...(now.turn_seconds && { [now.turn_seconds]: duration(1000 * now.turn_seconds) }),
    ...CLOCKS,
  };
  const isOnline = () => venue.value === "online";
  const tick = (name, label, checked, hint) => checkbox(label, { name, checked }, hint);
  const broadcast = tick(
    "broadcast",
    t("Broadcast it"),
    Boolean(now.broadcast),
    t("Anyone can watch a deal, with all hands, once every table has finished it."),
  );
  const sometimes = [
    [
      field(t("Rounds"), number("rounds", now.rounds, 200, t("As many as the field needs"))),
      () => format.value !== "knockout",
    ],
    [
      field(
        t("Deals in a round"),
        number("deals", now.deals_per_round, 200),
        t("Trix and King need none."),
      ),
      () => format.value === "duplicate",
    ],
    [
      field(
        t("Seeds"),
        select({ name: "seeding" }, SEEDINGS, now.seeding),
        t("A tie goes to the better seed."),
      ),
      () => format.value === "knockout",
    ],
    [
      field(
        t("Minutes for a round"),
        number("minutes", now.round_minutes, 1440),
        t("For the timer on the wall."),
      ),
      () => !isOnline(),
    ],
    [
      field(
        t("Time for a turn"),
        select({ name: "clock" }, Object.entries(clocks), now.turn_seconds ?? ""),
      ),
      isOnline,
    ],
    [
      tick(
        "bots",
        t("House bots fill a short table"),
        now.venue !== "online" || now.fill === "bots",
      ),
      isOnline,
    ],
    [broadcast, isOnline],
    [
      field(
        t("Broadcast delay, in seconds"),
        h("input", {
          name: "delay",
          type: "number",
          min: 0,
          max: 604_800,
          value: now.broadcast_delay ?? 0,
        }),
      ),
      () => isOnline() && broadcast.control.checked,
    ],
  ];
  const foremost = h(".stack");
  const others = h(".stack");
  let options;

  function showOptions() {
    const ruleset = known.get(game.value);
    options = optionsOf(ruleset, ruleset.key === now.ruleset ? now.options : undefined);
    const fields = Object.entries(options.fields);
    const those = (first) => fields.filter(([name]) => FOREMOST.includes(name) === first);
    redraw(
      foremost,
      those(true).map(([, element]) => element),
    );
    redraw(
      others,
      those(false).map(([, element]) => element),
    );
  }
  function showWhatApplies() {
    for (const [element, applies] of sometimes) element.hidden = !applies();
  }
  game.addEventListener("change", showOptions);
  for (const input of [venue, format, broadcast]) input.addEventListener("change", showWhatApplies);
  venue.addEventListener("change", () => {
    if (!isOnline()) venue.form.elements.auto.checked = false;
  });
  showOptions();
  showWhatApplies();

  const body = [
    field(t("Game"), game),
    foremost,
    field(t("Played"), venue),
    field(t("Format"), format),
    sometimes.map(([element]) => element),
    tick(
      "auto",
      t("Open each round by itself"),
      Boolean(now.auto_advance),
      t("As soon as every table is done."),
    ),
    tick(
      "private",
      t("Private"),
      now.visibility === "private",
      t("Only its players, and those with its link, can see it. It leaves any season that it is in."),
    ),
    h(
      "details",
      h("summary", t("More options and house rules")),
      h(
        ".stack",
        tick(
          "rotating",
          t("Change partners every round"),
          now.partnerships === "rotating",
          t("In a game with partners."),
        ),
        tick(
          "rated",
          t("Rated"),
          now.rated || now.visibility === "private",
          t("Unless it is private."),
        ),
        others,
      ),
    ),
  ];
  function read(data) {
    const given = (name, applies) => (applies && Number(data.get(name))) || null;
    const knockout = format.value === "knockout";
    return {
      ruleset: game.value,
      venue: venue.value,
      format: format.value,
      options: options.read(),
      rounds: given("rounds", !knockout),
      deals_per_round: given("deals", format.value === "duplicate"),
      seeding: knockout ? data.get("seeding") : null,
      round_minutes: given("minutes", !isOnline()),
      turn_seconds: given("clock", isOnline()),
      fill: data.has("bots") ? "bots" : "byes",
      auto_advance: data.has("auto"),
      visibility: data.has("private") ? "private" : "public",
      partnerships: data.has("rotating") ? "rotating" : null,
      rated: data.has("rated"),
      broadcast: isOnline() && data.has("broadcast"),
      broadcast_delay: Number(data.get("delay")),
    };
  }
  return { body, read };
}

/** With `settled` options, it starts from those, and reads as undefined while they are untouched. */
function optionsOf(ruleset, settled) {
  if (!settled) return optionFields(ruleset.options);
  const properties = Object.entries(ruleset.options.properties).map(([name, option]) => [
    name,
    { ...option, default: settled[name] },
  ]);
  const { fields, read } = optionFields({ properties: Object.fromEntries(properties) });
  const unusual = Object.entries(settled).filter(
    ([name, value]) => value !== ruleset.defaults[name],
  );
  const all = () => ({ ...Object.fromEntries(unusual), ...read() });
  return { fields, read: () => (Object.keys(read()).length ? all() : undefined) };
}
