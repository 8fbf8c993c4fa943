// The whole flow through oauth4webapi. With the player's token, it stands in for the consent page.

import * as oauth from "oauth4webapi";

const [server, playerToken] = process.argv.slice(2);
const onLoopback = { [oauth.allowInsecureRequests]: true };
const issuer = new URL(server);
const client = { client_id: "My app" };
const redirectUri = "http://127.0.0.1:1/done";

const found = await oauth.discoveryRequest(issuer, { algorithm: "oauth2", ...onLoopback });
const as = await oauth.processDiscoveryResponse(issuer, found);
const [verifier, state] = [oauth.generateRandomCodeVerifier(), oauth.generateRandomState()];

const consent = await fetch(`${server}/v1/me/authorizations`, {
  method: "POST",
  headers: { Authorization: `Bearer ${playerToken}` },
  body: JSON.stringify({
    ...client,
    redirect_uri: redirectUri,
    scope: "play",
    state,
    code_challenge: await oauth.calculatePKCECodeChallenge(verifier),
    code_challenge_method: "S256",
  }),
});
const redirect = new URL((await consent.json()).redirect);
const answer = oauth.validateAuthResponse(as, client, redirect, state);

async function exchange() {
  const terms = [oauth.None(), answer, redirectUri, verifier, onLoopback];
  const reply = await oauth.authorizationCodeGrantRequest(as, client, ...terms);
  return oauth.processAuthorizationCodeResponse(as, client, reply);
}

const token = (await exchange()).access_token;
const me = await fetch(`${server}/v1/me`, { headers: { Authorization: `Bearer ${token}` } });
const { id } = await me.json();
const reuse = await exchange().catch((refusal) => refusal.error);
await oauth.processRevocationResponse(
  await oauth.revocationRequest(as, client, oauth.None(), token, onLoopback),
);
console.log(JSON.stringify({ id, reuse }));
