// Numbers, times and keys, as people write them.

export function capital(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** "king_of_hearts" as "King of hearts". */
export function phrase(key) {
  return capital(String(key).replaceAll("_", " "));
}

export function count(n, one, many = `${one}s`) {
  return `${n.toLocaleString("en")} ${n === 1 ? one : many}`;
}

export function figure(n, decimals = 0) {
  return n.toFixed(decimals).replace("-", "−");
}

export function signed(n, decimals = 0) {
  return (n > 0 ? "+" : "") + figure(n, decimals);
}

export function ordinal(n) {
  const endings = { one: "st", two: "nd", few: "rd", other: "th" };
  return n + endings[new Intl.PluralRules("en", { type: "ordinal" }).select(n)];
}

export function duration(ms) {
  if (ms < 9950) return `${(ms / 1000).toFixed(1)} s`;
  const seconds = Math.round(ms / 1000);
  if (seconds < 60) return `${seconds} s`;
  const minutes = Math.floor(seconds / 60);
  if (minutes < 60) return `${minutes} min ${seconds % 60} s`;
  return `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

export function day(stamp) {
  return new Date(stamp).toLocaleDateString(undefined, { dateStyle: "medium" });
}

export function ago(stamp) {
  const minutes = Math.floor((Date.now() - Date.parse(stamp)) / 60_000);
  if (minutes < 1) return "just now";
  if (minutes < 60) return `${minutes} min ago`;
  return minutes < 24 * 60 ? `${Math.floor(minutes / 60)} h ago` : day(stamp);
}

const STATUSES = {
  waiting: "Open",
  playing: "In play",
  finished: "Finished",
  aborted: "Called off",
};

export function statusName(status) {
  return STATUSES[status] ?? phrase(status);
}
