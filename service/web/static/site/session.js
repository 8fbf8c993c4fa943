// Who is signed in.

import { recall, remember } from "./stored.js";

/** Any site may frame the embedded viewer, so it is always a visitor with no account. */
export const embedded = location.pathname.startsWith("/embed/");

/** `{ id, name, token }`, or null. */
export function me() {
  return embedded ? null : recall("account");
}

export function setAccount(account) {
  remember("account", account && { id: account.id, name: account.name, token: account.token });
  dispatchEvent(new Event("accountchange"));
}
