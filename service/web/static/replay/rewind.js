// A restore of the server's database can lose moves that a page has shown.

import { notify } from "../site/forms.js";
import { t } from "../site/language.js";
import { inSight } from "../site/refreshing.js";

/**
 * Every panel keeps something of the game, so only a new page is sure to hold none of what was lost.
 * @returns {Promise<never>} It never settles, so that nothing more is done on the old page.
 */
export function reloadAfterRewind() {
  history.replaceState({ rewound: true }, "");
  location.reload();
  return new Promise(() => {});
}

export async function tellOfRewind() {
  if (!history.state?.rewound) return;
  history.replaceState(null, "");
  await inSight();
  notify(t("The server has gone back to an earlier copy of this game, so some moves were lost."));
}
