// Numbers, times and keys, as people write them.

import { serverNow } from "./api.js";
import { language, rightToLeft, t } from "./language.js";

/** The reader's own way with dates, if it is of the page's language, with the digits of the cards. */
export const locale = new Intl.Locale(
  navigator.languages.find((tag) => tag.split("-")[0] === language) ?? language,
  { numberingSystem: "latn", calendar: "gregory" },
);

// Without this mark, a sign would go to the wrong end of its number.
const BEFORE_SIGN = rightToLeft ? "\u200e" : "";

export function capital(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** "king_of_hearts" as "King of hearts". */
export function phrase(key) {
  return capital(String(key).replaceAll("_", " "));
}

export function figure(n, decimals = 0) {
  return n.toFixed(decimals).replace("-", `${BEFORE_SIGN}−`);
}

export function signed(n, decimals = 0) {
  return (n > 0 ? `${BEFORE_SIGN}+` : "") + figure(n, decimals);
}

export function ordinal(n) {
  const written = {
    one: t("{n}st", { n }),
    two: t("{n}nd", { n }),
    few: t("{n}rd", { n }),
    other: t("{n}th", { n }),
  };
  return written[new Intl.PluralRules("en", { type: "ordinal" }).select(n)];
}

export function duration(ms) {
  if (ms < 9950) return t("{seconds} s", { seconds: (ms / 1000).toFixed(1) });
  const seconds = Math.round(ms / 1000);
  if (seconds < 60) return t("{seconds} s", { seconds });
  const minutes = Math.floor(seconds / 60);
  if (seconds % 3600 === 0) return t("{hours} h", { hours: seconds / 3600 });
  if (minutes < 60 && seconds % 60 === 0) return t("{minutes} min", { minutes });
  if (minutes < 60) return t("{minutes} min {seconds} s", { minutes, seconds: seconds % 60 });
  return t("{hours} h {minutes} min", { hours: Math.floor(minutes / 60), minutes: minutes % 60 });
}

export function day(stamp) {
  return new Date(stamp).toLocaleDateString(locale, { dateStyle: "medium" });
}

export function ago(stamp) {
  const minutes = Math.floor((serverNow() - Date.parse(stamp)) / 60_000);
  const relative = new Intl.RelativeTimeFormat(locale, { style: "short" });
  if (minutes < 1) return t("just now");
  if (minutes < 60) return relative.format(-minutes, "minute");
  return minutes < 24 * 60 ? relative.format(-Math.floor(minutes / 60), "hour") : day(stamp);
}

const STATUSES = {
  waiting: t("Open"),
  playing: t("In play"),
  finished: t("Finished"),
  aborted: t("Called off"),
};

export function statusName(status) {
  return STATUSES[status] ?? phrase(status);
}
