// The end of a session: the page is drawn afresh for a visitor, who is told what happened.

import { h } from "./dom.js";
import { ask, notify } from "./forms.js";
import { t } from "./language.js";
import { forgetSlipsOfOthers } from "./leftovers.js";
import { SIGNED_OUT, me, setAccount } from "./session.js";
import { forget, recall, remember } from "./stored.js";

let isLeaving = false;

/**
 * Signs this browser out once `request` has ended the session on the server.
 * @param {() => Promise<unknown>} request
 * @param {"erased"} [farewell] What the next page is to say.
 */
export async function leaveAfter(request, farewell) {
  // Meanwhile the page's other requests find the token dead, which is no news to the player.
  isLeaving = true;
  try {
    await request();
  } catch (problem) {
    if (!me()) {
      remember("farewell", "signed_out");
      location.reload();
    }
    throw problem;
  } finally {
    isLeaving = false;
  }
  setAccount(null);
  if (farewell) remember("farewell", farewell);
}

/** Every page but the embedded viewer calls this once. */
export function watchSession() {
  forgetSlipsOfOthers(me()?.id);
  sayFarewell();
  addEventListener("accountlost", (event) => {
    if (isLeaving) return;
    const { hadUnsentSlip } = /** @type {CustomEvent<{ hadUnsentSlip: boolean }>} */ (event).detail;
    remember("farewell", hadUnsentSlip ? "slip_lost" : "signed_out");
    // A page that has been drawn may show the player's cards.
    if (document.querySelector("main h1")) location.reload();
    else sayFarewell();
  });
}

async function sayFarewell() {
  const farewell = recall("farewell");
  if (!farewell) return;
  if (document.hidden) {
    addEventListener("visibilitychange", sayFarewell, { once: true });
    return;
  }
  if (farewell === "slip_lost") {
    const words = t(
      "You have been signed out on this device, and scores that were typed here had not been sent. Sign in, and enter them again.",
    );
    await ask(t("Scores were not sent"), h("p", words));
  } else notify(farewell === "erased" ? t("Your account has been erased.") : SIGNED_OUT);
  forget("farewell");
}
