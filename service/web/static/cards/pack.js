// A ruleset's cards: what they are called, how a hand is sorted, and their elements.

import { h, svg } from "../site/dom.js";
import { t } from "../site/language.js";
import { drawFace } from "./face.js";
import { SUITS } from "./shapes.js";

const ALTERNATING = "SHCD";

export class Pack {
  #ruleset;
  #faces = new Map();

  constructor(ruleset) {
    this.#ruleset = ruleset;
  }

  suitName(suit) {
    return this.#ruleset.suit_names[suit];
  }

  name([rank, suit]) {
    return t("{rank} of {suit}", { rank: this.#rankName(rank), suit: this.suitName(suit) });
  }

  /** Suit by suit, and from high to low within one. */
  sorted(cards) {
    const place = ([rank, suit]) =>
      100 * ALTERNATING.indexOf(suit) + this.#ruleset.ranks[suit].indexOf(rank);
    return [...cards].sort((one, other) => place(one) - place(other));
  }

  /** A face-up card. With `onclick` it is a button. */
  card(card, { note, ...attributes } = {}) {
    const [rank, suit] = card;
    const suitName = this.#ruleset.signs[suit];
    if (!this.#faces.has(card)) {
      const names = { index: this.#index(rank), rankName: this.#ruleset.signs[rank], suitName };
      this.#faces.set(card, drawFace({ rank, ...names }));
    }
    return h(
      attributes.onclick ? "button.card" : "span.card",
      {
        role: attributes.onclick ? null : "img",
        "aria-label": note ? `${this.name(card)}, ${note}` : this.name(card),
        "data-card": card,
        "data-suit": suitName,
        ...attributes,
      },
      this.#faces.get(card).cloneNode(true),
    );
  }

  /** A card as it is written in a sentence. */
  mention(card) {
    return this.#inline(card[1], this.name(card), this.#index(card[0]));
  }

  symbol(suit) {
    return this.#inline(suit, this.suitName(suit));
  }

  /** A suit's symbol and its name. */
  suit(suit) {
    return [h("span", { "aria-hidden": true }, this.symbol(suit)), ` ${this.suitName(suit)}`];
  }

  #inline(suit, label, index) {
    const name = this.#ruleset.signs[suit];
    const symbol = svg("svg", { viewBox: "0 0 100 100" }, svg("path", { d: SUITS[name] }));
    return h(
      "span.mention",
      { role: "img", "aria-label": label, "data-suit": name },
      index,
      symbol,
    );
  }

  #rankName(rank) {
    return this.#ruleset.rank_names[rank] ?? (rank === "T" ? "10" : rank);
  }

  #index(rank) {
    if (this.#ruleset.signs[rank] === "knight") return "Kn";
    return rank === "T" ? "10" : rank;
  }
}

export function cardBack() {
  return h("span.card.back", { "aria-hidden": true }, h("span.face"));
}
