// Looking for a game together with a friend, as one side.

import { h } from "../site/dom.js";
import { ask } from "../site/forms.js";
import { requireAccount } from "../site/joining.js";
import { t } from "../site/language.js";
import { field } from "../site/parts.js";
import { playerNamed } from "../tournament/entries.js";
import { findGame } from "./start.js";

/** @import { Ruleset } from "triomphe-api" */

/** Long enough for the friend to get the link and open it. */
const WAIT_SECONDS = 120;
const IN_PAIRS = { players: 4, partners: true, draw_partners: false };

/** @param {Ruleset} ruleset */
export async function askForPartner({ key, players, defaults }) {
  if (!(await requireAccount())) return;
  const usable = Object.entries(IN_PAIRS).filter(([name]) => name in defaults);
  const options = players.includes(IN_PAIRS.players) ? Object.fromEntries(usable) : {};
  const name = h("input", { name: "partner", dir: "auto", required: true });
  const body = field(t("Partner's name"), name, t("Next you get a link to send them."));
  async function find() {
    const { id } = await playerNamed(name.value);
    await findGame(key, { options, partner: id, fill_after: WAIT_SECONDS });
  }
  // @ts-expect-error The type of `submit` is inferred from its default, which is not asynchronous.
  await ask(t("Bring a partner"), body, t("Find a game"), find);
}
