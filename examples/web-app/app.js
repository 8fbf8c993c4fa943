// Signs a player in, and plays a game of Trumps against the house. It knows none of the rules.

import { follow } from "./follow.js";
import { beginSignIn, finishSignIn } from "./oauth.js";

const SUITS = { S: "♠", H: "♥", D: "♦", C: "♣" };
const part = (id) => document.getElementById(id);
const cardName = (card) => card[0].replace("T", "10") + SUITS[card[1]];

addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  part("status").textContent = event.reason.message;
});

part("sign-in").onsubmit = (event) => {
  event.preventDefault();
  beginSignIn(event.target.elements.server.value);
};

finishSignIn().then((session) => session && play(session));

async function play({ server, token }) {
  async function api(path, body) {
    const reply = await fetch(`${server}/v1${path}`, {
      method: body ? "POST" : "GET",
      headers: { Authorization: `Bearer ${token}` },
      body: body && JSON.stringify(body),
      signal: AbortSignal.timeout(20_000),
    });
    const answer = await reply.json();
    if (!reply.ok) throw new Error(answer.detail);
    return answer;
  }

  part("sign-in").hidden = true;
  const seats = ["me", "bot", "bot", "bot"].map((type) => ({ type }));
  let view = await api("/games", { ruleset: "trumps", seats });
  const game = `/games/${view.id}`;
  const act = (action) => api(`${game}/actions`, { action, decision: view.decision });
  draw(view, act);

  // One move brings several events. Each waits its turn, so the view is read once for them all.
  let reading = Promise.resolve();
  async function catchUp({ seq }) {
    if (seq <= view.seq) return;
    view = await api(game);
    draw(view, act);
  }
  follow(`${server}/v1${game}/stream`, {
    after: view.seq,
    getTicket: async () => (await api("/me/tickets", {})).ticket,
    onEvent: (event) => (reading = Promise.allSettled([reading]).then(() => catchUp(event))),
    onLost: () => (part("status").textContent = "The game can no longer be followed."),
  });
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
