// One seat: who holds it, what they have said in this deal, and their cards.

import { cardBack } from "../cards/pack.js";
import { h } from "../site/dom.js";
import { t, tn } from "../site/language.js";
import { nameAt, plainNameAt } from "../site/names.js";
import { withLeavers } from "../site/result.js";
import { figure, ordinal } from "../site/words.js";

export function drawSeat(scene, number, place) {
  const { view } = scene;
  const seat = view.seats[number];
  const name = plainNameAt(view, number);
  const acting = view.to_act.includes(number);
  return h(
    "section.seat",
    {
      "aria-label": acting ? t("{name}, to act", { name }) : name,
      "data-seat": number,
      "data-place": place,
      ".acting": acting,
      ".vacant": !seat.player && !seat.bot,
      ".dropped": view.deal?.dropped.includes(number),
    },
    h(".plate", h("strong", nameAt(view, number)), h("span.tally", tally(view, number))),
    h(
      ".tags",
      tags(scene, number).map((tag) => tag && h("span.tag", tag)),
      penaltyCards(scene, number),
    ),
    view.deal ? hand(scene, number) : scene.seatControl?.(number),
  );
}

function penaltyCards({ view, pack }, number) {
  const taken = view.prompt?.penalty_cards[number] ?? [];
  const cards = pack.sorted(taken).map((card) => pack.mention(card));
  return (
    cards.length > 0 &&
    h(".taken", { role: "group", "aria-label": t("Penalty cards taken") }, cards)
  );
}

function tally({ deal, official_scores: scores, seats }, number) {
  const { player, bot, reserved } = seats[number];
  if (!deal) return player || bot ? t("Ready") : reserved ? t("Reserved") : t("Open");
  const score = h(
    "b",
    { title: t("Score") },
    h("span.unseen", t("Score"), " "),
    figure(scores[number]),
  );
  const hasTricks = !deal.rows && deal.phase !== "layout";
  return [hasTricks && h("span", tn("{n} trick", "{n} tricks", deal.tricks[number])), score];
}

function tags({ view, pack, bottom, resultOnly }, number) {
  const { deal, seats } = view;
  const partner = number !== bottom && seats[number].side === seats[bottom].side && t("Partner");
  if (!deal) return [partner];
  const said = (perSeat, words) => Number.isInteger(perSeat?.[number]) && words(perSeat[number]);
  const doubled = deal.doubled.filter((play) => play.seat === number);
  return [
    partner,
    seats[number].away && t("Away"),
    seats[number].leaver && t("Took over from {name}", { name: nameAt(withLeavers(view), number) }),
    deal.dealer === number && t("Dealer"),
    deal.declarer === number && ("kingdoms" in view.options ? t("King") : t("Declarer")),
    deal.challenger === number && t("Contre"),
    said(deal.bids, (tricks) => t("Bid {tricks}", { tricks })),
    said(deal.exchanged, (cards) => (cards ? t("Changed {cards}", { cards }) : t("Stayed"))),
    said(deal.trumps_held, (held) => tn("{n} trump", "{n} trumps", held)),
    said(
      view.counters,
      (counters) => counters !== 0 && t("Counters {counters}", { counters: figure(counters) }),
    ),
    deal.dropped.includes(number) && t("Dropped"),
    deal.out.includes(number) && t("Out {place}", { place: ordinal(deal.out.indexOf(number) + 1) }),
    deal.robbed?.seat === number &&
      t("Robbed {cards}", { cards: deal.robbed.cards.map((c) => pack.mention(c)) }),
    doubled.length > 0 &&
      t("Doubled {cards}", { cards: doubled.map((play) => pack.mention(play.card)) }),
    deal.claim?.seat === number && !resultOnly && t("Claims {tricks}", { tricks: deal.claim.tricks }),
    deal.raised?.seat === number && t("Raises to {stake}", { stake: deal.raised.stake }),
    deal.redeal?.seat === number && t("Asks for a redeal"),
  ];
}

function hand({ view, pack, cardControl }, number) {
  const seat = view.seats[number];
  const known = number === view.you ? view.hand : seat.shown;
  const hidden = seat.cards - known.length;
  const legal = new Set(view.legal.map((action) => action.card).filter(Boolean));
  const choosing = number === view.you && legal.size > 0;

  function draw(card) {
    const signalled = view.deal.signal?.card === card;
    const exposed = view.deal.exposed.includes(card);
    return pack.card(card, {
      note: (signalled && t("signalled by partner")) || (exposed && t("exposed")),
      ".legal": choosing && legal.has(card),
      ".barred": choosing && !legal.has(card),
      ".noted": signalled || exposed,
      ...cardControl?.(card),
    });
  }

  return h(
    ".hand",
    { "--count": seat.cards, "--hidden": hidden },
    hidden > 0 && h("span.unseen", tn("{n} card face down", "{n} cards face down", hidden)),
    Array.from({ length: hidden }, cardBack),
    pack.sorted(known).map(draw),
  );
}
