// Signing in with a link. It works only once, so a lost reply must not use it up.

import { randomHex } from "../site/api.js";
import { startSession } from "../site/joining.js";
import { recall, remember } from "../site/stored.js";

/**
 * The key outlasts the page, and the server gives the same session again to the same code and key.
 * @param {string} code
 */
export async function signInWithLink(code) {
  const key = recall("link-key") ?? randomHex();
  remember("link-key", key);
  // Signing in clears what the browser had kept, and so the key too.
  await startSession({ code }, key);
  remember("used-link", code);
}

/**
 * Whether this is the link that signed the present player in, opened once more.
 * @param {string} code
 */
export const isUsedHere = (code) => recall("used-link") === code;
