// Plays the games on standard input, and prints plays a second: node boardgame_players.cjs PORT
//
// A game's four players share one socket, so the server makes one view a play, as Triomphe does.

const { LobbyClient } = require("boardgame.io/client");
const { io } = require("socket.io-client");

const server = `http://127.0.0.1:${process.argv[2]}`;
const lobby = new LobbyClient({ server });
const next = (socket, event) => new Promise((heard) => socket.once(event, (_, data) => heard(data)));

async function seat({ deals, plays }) {
  const { matchID } = await lobby.createMatch("whist", { numPlayers: 4, setupData: deals });
  const tokens = [];
  for (const playerID of "0123") {
    const joined = await lobby.joinMatch("whist", matchID, { playerID, playerName: playerID });
    tokens.push(joined.playerCredentials);
  }
  const socket = io(`${server}/whist`, { transports: ["websocket"], forceNew: true });
  socket.emit("sync", matchID, "0", tokens[0], 4);
  await next(socket, "matchData");
  return { matchID, tokens, socket, plays };
}

async function playOut({ matchID, tokens, socket, plays }) {
  let state = { _stateID: 0 };
  for (const [seat, card] of plays) {
    const payload = { type: "play", args: [card], playerID: String(seat), credentials: tokens[seat] };
    socket.emit("update", { type: "MAKE_MOVE", payload }, state._stateID, matchID, String(seat));
    state = await next(socket, "update");
  }
  if (!state.ctx.gameover) throw new Error(`${matchID} did not end`);
}

async function main() {
  const games = JSON.parse(require("node:fs").readFileSync(0));
  const tables = await Promise.all(games.map(seat));
  const start = performance.now();
  await Promise.all(tables.map(playOut));
  const seconds = (performance.now() - start) / 1000;
  console.log(games.flatMap(({ plays }) => plays).length / seconds);
  for (const { socket } of tables) socket.close();
}

main();
