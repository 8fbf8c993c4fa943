// Signs a player in, and plays a game of Trumps against the house. It knows none of the rules.

import { Client } from "triomphe-client";
import { beginSignIn, finishSignIn } from "./oauth.js";

const SUITS = { S: "♠", H: "♥", D: "♦", C: "♣" };
const part = (id) => document.getElementById(id);
const cardName = (card) => card[0].replace("T", "10") + SUITS[card[1]];

addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  if (event.reason.code === "stale_decision") return; // a second tap, after the move was made
  const isSignedOut = event.reason.code === "unauthenticated";
  part("status").textContent = isSignedOut
    ? "You have been signed out. Sign in again."
    : event.reason.message;
  if (!isSignedOut) return;
  part("sign-in").hidden = false;
  part("table").replaceChildren();
  part("choices").replaceChildren();
});

part("sign-in").onsubmit = (event) => {
  event.preventDefault();
  beginSignIn(event.target.elements.server.value);
};

finishSignIn().then((session) => session && play(session));

async function play({ server, token }) {
  const client = new Client(server, token);
  part("sign-in").hidden = true;
  const seats = ["me", "bot", "bot", "bot"].map((type) => ({ type }));
  const { id } = await client.createGame("trumps", { seats });
  const onConnection = (trouble) => (part("offline").hidden = !trouble);
  for await (const view of client.follow(id, { onConnection })) {
    draw(view, (action) => client.act(id, action, { decision: view.decision }));
  }
}

function draw({ deal, hand, legal, result, seats, you }, act) {
  const cards = (some) => some.map(cardName).join(" ") || "nothing";
  part("status").textContent = result
    ? `Game over: you ${result.places[you] === 1 ? "won" : "lost"}.`
    : `${seats[you].name}, trumps are ${SUITS[deal.trump]}. Choose a card.`;
  part("table").textContent = result
    ? ""
    : `On the table: ${cards(deal.trick.map(({ card }) => card))}. You hold: ${cards(hand)}.`;
  part("choices").replaceChildren(
    ...legal.map((action) => {
      const button = document.createElement("button");
      button.textContent = action.card ? cardName(action.card) : action.type;
      button.onclick = () => act(action);
      return button;
    }),
  );
}
