// The time that is left for a turn, by the server's clock.

import { serverNow } from "../site/api.js";
import { h } from "../site/dom.js";
import { t } from "../site/language.js";
import { duration } from "../site/words.js";

export function countdown({ deadline, clock_stopped: stoppedUntil }) {
  const element = h("span.clock", { role: "timer", "aria-live": "off" });
  function tick() {
    const stopped = Date.parse(stoppedUntil) > serverNow();
    const from = stopped ? Date.parse(stoppedUntil) : serverNow();
    const left = Math.max(0, Math.floor((Date.parse(deadline) - from) / 1000));
    const time =
      left < 3600
        ? `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`
        : duration(1000 * left);
    element.textContent = stopped ? t("Clock stopped at {time}", { time }) : time;
    element.classList.toggle("short", left <= 10 && !stopped);
    setTimeout(() => element.isConnected && tick(), 500);
  }
  tick();
  return element;
}
