// Signing out removes the slips that this device has not sent, so the player is asked first.

import { h } from "../site/dom.js";
import { ask } from "../site/forms.js";
import { t } from "../site/language.js";
import { gamesWithUnsentSlips } from "../site/leftovers.js";

/**
 * Resolves with whether the player may be signed out.
 * @param {string} player
 * @returns {Promise<boolean | undefined>}
 */
export async function askAboutUnsentSlips(player) {
  const games = gamesWithUnsentSlips(player);
  if (!games.length) return true;
  const links = games.map((game, n) => {
    const label =
      games.length > 1 ? t("Open score pad {number}", { number: n + 1 }) : t("Open the score pad");
    return h("a.button", { href: `/games/${game}` }, label);
  });
  const words = t(
    "Scores that you typed on this device have not been sent. If you sign out now, they are lost.",
  );
  return ask(
    t("Scores were not sent"),
    [h("p", words), h(".row", links)],
    t("Sign out and lose them"),
  );
}
