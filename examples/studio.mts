// A studio's back end: it seats four of its own users as two pairs, and learns how their game ended.
// Run it with a key from `triomphe add-backend`: KEY=... node studio.mts http://127.0.0.1:8000

import { Client } from "triomphe-client";

const url = process.argv[2];
const studio = new Client(url, process.env.KEY);

// Partners sit opposite each other: the first with the third, and the second with the fourth.
const users = [
  { id: "user-1", name: "محمد" },
  { id: "user-2", name: "Layla" },
  { id: "user-3", name: "Ayşe" },
  { id: "user-4", name: "محمد" },
];

// 1. Make a player for each user. Doing so again changes nothing.
const players = await Promise.all(users.map(({ id, name }) => studio.putBackendPlayer(id, name)));

// 2. Seat them. The game starts at once.
const game = await studio.createGame("trix-complex", {
  options: { partners: true, kingdoms: 1 },
  seats: players.map(({ id }) => ({ type: "reserved", player: id })),
  visibility: "private",
  metadata: { room: "7" },
});

// 3. Give each user's device a token. Here each device makes the first legal move.
await Promise.all(
  users.map(async ({ id }) => {
    const { token } = await studio.createBackendPlayerToken(id);
    await new Client(url, token).play(game.id, (view) => view.legal[0]);
  }),
);

// 4. Read the result. A real back end follows without end, and saves `item.cursor` as it goes.
for await (const item of studio.feed({ types: ["game_ended"], follow: true })) {
  const { data } = item.event;
  if (item.game !== game.id || data.type !== "game_ended") continue;
  console.log(`Room ${item.metadata?.room}, game ${item.game}`);
  for (const seat of [0, 1]) {
    console.log(`${users[seat].id} and ${users[seat + 2].id}: ${data.scores[seat]}`);
  }
  break;
}
