// Copying a hand from a real table, to have it audited.

import { cardsIn, holding, mistake } from "../audit/typed-cards.js";
import { Pack } from "../cards/pack.js";
import { optionFields } from "../play/options.js";
import { Problem, get, post } from "../site/api.js";
import { h, redraw } from "../site/dom.js";
import { ask, form } from "../site/forms.js";
import { requireAccount } from "../site/joining.js";
import { language, t } from "../site/language.js";
import { field, filter, heading, panel, select } from "../site/parts.js";
import { rulesetChoices, rulesets } from "../site/rulesets.js";

const SUITS = [..."SHDC"];
const TYPED = { autocapitalize: "characters", autocomplete: "off", spellcheck: "false" };
const player = (seat) => t("Player {seat}", { seat: seat + 1 });

export async function draw(_, query) {
  const known = await rulesets();
  const ruleset = known.get(query.get("ruleset")) ?? [...known.values()][0];
  const pack = new Pack(ruleset);
  const options = optionFields(ruleset.options);
  const { players, ...rest } = options.fields;
  const table = h(".stack");
  const count = () => options.read().players ?? ruleset.defaults.players;
  const drawTable = () => redraw(table, tableFields(ruleset, pack, count()));
  if (players) players.addEventListener("change", drawTable);
  drawTable();

  async function submit(data) {
    const seats = Array.from({ length: count() }, () => ({ type: "me" }));
    const deals = [dealOf(data, ruleset, pack, count())];
    const plays = cardsIn(data.get("plays"));
    if (!(await requireAccount())) return;
    const game = { ruleset: ruleset.key, options: options.read(), seats, deals, transcript: true };
    const view = await post("/v1/games", { ...game, visibility: "private" }).catch(inPlainWords);
    const last = await playAll(view, deals[0].hands, plays, pack);
    location.assign(`/games/${view.id}?tab=audit${last.released ? `&at=${last.seq}` : ""}`);
  }

  const hint = t("In the order played, such as AS 4S 10H. Mistakes in play are allowed.");
  const body = [
    players,
    table,
    field(
      t("The cards played so far"),
      h("textarea", { name: "plays", rows: 4, maxlength: 1000, ...TYPED }),
      hint,
    ),
    h("details", h("summary", t("Options and house rules")), h(".stack", Object.values(rest))),
  ];
  return h(
    ".narrow.stack",
    heading(
      t("Enter a hand"),
      t("Number the players in order of play. The hand is kept, for you alone."),
    ),
    filter(t("Game"), "ruleset", rulesetChoices(known)),
    panel(ruleset.name, form(body, h("button.primary", t("Audit this hand")), submit)),
  );
}

function tableFields({ family }, pack, players) {
  const seats = Array.from({ length: players }, (_, seat) => [seat, player(seat)]);
  const suitField = (seat, suit) =>
    field(pack.suit(suit), h("input", { name: seat + suit, maxlength: 60, ...TYPED }));
  const hand = ([seat, name]) =>
    h(
      "fieldset",
      h("legend", h("b", name)),
      h(
        ".pairs",
        SUITS.map((suit) => suitField(seat, suit)),
      ),
    );
  const trumps = [...SUITS.map((suit) => [suit, pack.suitName(suit)]), ["none", t("None")]];
  const stock = h("input", { name: "stock", required: true, maxlength: 200, ...TYPED });
  return [
    h(
      "p.quiet",
      t(
        "Type each suit's ranks, such as A K 10 4. Where all cards are dealt, one hand may stay empty.",
      ),
    ),
    seats.map(hand),
    family === "trix"
      ? field(t("Who chose the contract?"), select({ name: "declarer" }, seats))
      : field(t("Who dealt?"), select({ name: "dealer" }, seats)),
    family === "trumps" && field(t("Trumps"), select({ name: "trump" }, trumps)),
    !["trix", "trumps"].includes(family) &&
      field(t("The turned card"), stock, t("Then any cards that were drawn after it, in order.")),
  ];
}

function dealOf(data, { ranks }, pack, players) {
  const hands = Array.from({ length: players }, (_, seat) =>
    SUITS.flatMap((suit) => holding(data.get(seat + suit), suit)),
  );
  const stock = cardsIn(data.get("stock") ?? "");
  const all = [...hands.flat(), ...stock];
  const twice = all.find((card, place) => all.indexOf(card) !== place);
  if (twice) throw mistake(t("The {card} is there twice.", { card: pack.name(twice) }));
  const empty = hands.filter((hand) => hand.length === 0);
  const rest = SUITS.flatMap((suit) => [...ranks[suit]].map((rank) => rank + suit));
  if (empty.length === 1 && !data.has("stock")) {
    const size = Math.max(...hands.map((hand) => hand.length));
    empty[0].push(...rest.filter((card) => !all.includes(card)).slice(0, size));
  }
  const seat = (name) => (data.has(name) ? Number(data.get(name)) : undefined);
  return {
    hands,
    stock,
    dealer: seat("dealer"),
    declarer: seat("declarer"),
    trump: data.get("trump"),
  };
}

function inPlainWords(problem) {
  const [, seat, held, due] =
    /hands\[(\d+)]` has (\d+) cards.* (\d+)\.$/.exec(problem.detail) ?? [];
  if (!seat) throw problem;
  throw mistake(
    t("{name} has {held} cards, but each must hold {due}.", {
      name: player(Number(seat)),
      held,
      due,
    }),
  );
}

/** Asks for whatever else the table decided before each card. Gives the last view. */
async function playAll(view, hands, plays, pack) {
  const act = async (action, seat) =>
    (view = (await post(`/v1/games/${view.id}/actions`, { action, seat })).view);
  try {
    for (const [place, card] of plays.entries()) {
      // A pass that the layout forces need not be typed.
      while (view.legal.length && !view.legal.some(({ type }) => type === "play")) {
        const isForced = view.deal.phase === "layout";
        if (isForced && card === "pass") break;
        await act(isForced ? view.legal[0] : await askChoice(view));
      }
      const played = card === "pass" ? { type: "pass" } : { type: "play", card };
      const holder = hands.findIndex((hand) => hand.includes(card));
      const leads = view.deal.phase === "play" && view.deal.trick.length === 0;
      const seat = leads && holder >= 0 && !view.hand.includes(card) ? holder : undefined;
      const turn = view.you;
      await act(played, seat).catch((problem) => {
        if (!(problem instanceof Problem) || problem.passing) throw problem;
        const what = card === "pass" ? t("a pass") : t("the {card}", { card: pack.name(card) });
        const why = view.released
          ? t("the deal is over")
          : t("it is {name}'s turn", { name: player(turn) });
        throw mistake(
          t("Card {place} of the play cannot be {what}: {why}.", { place: place + 1, what, why }),
        );
      });
      if (seat !== undefined) view = await get(`/v1/games/${view.id}`);
    }
    return view;
  } catch (problem) {
    if (!view.released) await act({ type: "resign" });
    throw problem;
  }
}

async function askChoice(view) {
  const { prompt } = await get(`/v1/games/${view.id}`, { explain: true, lang: language });
  const answer = (_, place) =>
    h(
      "label.check",
      h("input", { type: "radio", name: "choice", value: place, required: true }),
      h("span", prompt.choices[place].label),
    );
  const choose = (data) => view.legal[data.get("choice")];
  if (view.legal.length === 1) return view.legal[0];
  const chosen = await ask(
    t("What did {name} do?", { name: player(view.you) }),
    view.legal.map(answer),
    t("Go on"),
    choose,
  );
  if (!chosen) throw mistake(t("The hand was not entered."));
  return chosen;
}
