// Cards as people type them: "AS", "sa", "10h", "♥10", and a holding such as "AK 10 4".

import { Problem } from "../site/api.js";
import { t } from "../site/language.js";

const SYMBOLS = { "♠": "S", "♥": "H", "♦": "D", "♣": "C" };

export const mistake = (detail) => new Problem(422, { code: "mistyped", detail });

const plain = (text) =>
  text
    .toUpperCase()
    .replaceAll("10", "T")
    .replace(/[♠♥♦♣]/g, (symbol) => SYMBOLS[symbol])
    .replace(/[\s,.;–-]|\ufe0f/g, "");

export function holding(text, suit) {
  const ranks = plain(text);
  if (/[^AKQJT2-9]/.test(ranks))
    throw mistake(t("“{text}” is not a list of ranks, such as A K 10 4.", { text }));
  return [...ranks].map((rank) => rank + suit);
}

/** With "pass" wherever that is typed. */
export function cardsIn(text) {
  return (plain(text).match(/PASS|..?/g) ?? []).map((token, place) => {
    if (token === "PASS") return "pass";
    const card = [token, token[1] + token[0]].find((one) => /^[AKQJT2-9][SHDC]$/.test(one));
    if (card) return card;
    throw mistake(
      t("Card {place} of the list, “{token}”, is not a card such as QS or 10H.", {
        place: place + 1,
        token,
      }),
    );
  });
}
