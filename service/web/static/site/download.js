// Saving a file. What needs the token is fetched first, so that no address holds the token.

import { Problem } from "./api.js";
import { h } from "./dom.js";
import { me } from "./session.js";
import { t } from "./language.js";

export function save(blob, name) {
  const href = URL.createObjectURL(blob);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export async function download(path, name) {
  const headers = me() ? { Authorization: `Bearer ${me().token}` } : {};
  const response = await fetch(path, { headers }).catch(() => null);
  if (response?.ok) return save(await response.blob(), name);
  const detail = t("The file could not be fetched. Try again in a moment.");
  throw new Problem(response?.status ?? 0, { code: "unavailable", detail });
}
