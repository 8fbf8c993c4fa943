// The sign-in links that somebody else has made for this account.

import { getAll, serverNow } from "../site/api.js";
import { h } from "../site/dom.js";
import { t } from "../site/language.js";
import { panel } from "../site/parts.js";
import { day } from "../site/words.js";
import { line } from "./access.js";
import { removeIfThere } from "./tokens.js";

/** @import { ListedLink } from "triomphe-api" */

/** @param {() => Promise<void>} refresh */
export async function linksPanel(refresh) {
  /** @type {ListedLink[]} */
  const links = await getAll("/v1/me/sign-in-links");
  const words = t(
    "Whoever opens one of these is signed in as you. Cancel any that you do not need. If one was used by somebody else, sign that device out below.",
  );
  const rows = links.map((link) => row(link, refresh));
  return links.length > 0 && panel(t("Sign-in links that others made"), h("p.quiet", words), rows);
}

/** @param {ListedLink} link @param {() => Promise<void>} refresh */
function row(link, refresh) {
  const maker = link.made_by.name ?? t("Erased player");
  const works = !link.used_at && Date.parse(link.expires_at) > serverNow();
  const state = link.used_at
    ? t("Used on {date}", { date: day(link.used_at) })
    : works
      ? t("Not used yet, and works until {date}", { date: day(link.expires_at) })
      : t("Expired unused");
  const onclick = () => removeIfThere(`/v1/me/sign-in-links/${link.id}`).then(refresh);
  const label = t("Cancel the link");
  const cancel = h("button.small", { onclick, "aria-label": `${label}: ${maker}` }, label);
  const made = t("Made on {date}", { date: day(link.created_at) });
  return line(maker, [made, state], works ? cancel : h("span"));
}
