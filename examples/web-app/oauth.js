// OAuth with PKCE, for a page with no server of its own. It must be on https, or on localhost.

const CLIENT_ID = "Example app";
const REDIRECT_URI = location.origin + location.pathname;

const base64url = (bytes) =>
  btoa(String.fromCharCode(...new Uint8Array(bytes)))
    .replaceAll("+", "-")
    .replaceAll("/", "_")
    .replaceAll("=", "");

const random = () => base64url(crypto.getRandomValues(new Uint8Array(32)));

/** Sends the browser to the server's consent page. */
export async function beginSignIn(server) {
  const discovery = await fetch(new URL("/.well-known/oauth-authorization-server", server));
  const { issuer, authorization_endpoint, token_endpoint } = await discovery.json();
  const [verifier, state] = [random(), random()];
  sessionStorage.setItem("pending", JSON.stringify({ issuer, token_endpoint, verifier, state }));
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(verifier));
  const query = new URLSearchParams({
    response_type: "code",
    client_id: CLIENT_ID,
    redirect_uri: REDIRECT_URI,
    scope: "play",
    state,
    code_challenge: base64url(digest),
    code_challenge_method: "S256",
  });
  location.assign(`${authorization_endpoint}?${query}`);
}

/** `{ server, token }` when the browser has just come back from that page, and otherwise null. */
export async function finishSignIn() {
  const answer = new URLSearchParams(location.search);
  const pending = JSON.parse(sessionStorage.getItem("pending"));
  if (!pending || answer.get("state") !== pending.state) return null;
  sessionStorage.removeItem("pending");
  history.replaceState(null, "", REDIRECT_URI);
  if (answer.get("iss") !== pending.issuer) throw new Error("Another server answered.");
  if (answer.has("error")) throw new Error("The app was not allowed in.");

  const body = new URLSearchParams({
    grant_type: "authorization_code",
    client_id: CLIENT_ID,
    redirect_uri: REDIRECT_URI,
    code: answer.get("code"),
    code_verifier: pending.verifier,
  });
  const reply = await (await fetch(pending.token_endpoint, { method: "POST", body })).json();
  if (reply.error) throw new Error(reply.error_description);
  return { server: pending.issuer, token: reply.access_token };
}
