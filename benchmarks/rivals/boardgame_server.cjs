// Whist on boardgame.io and bgio-postgres: node boardgame_server.cjs PORT DATABASE_URL

const { PostgresStore } = require("bgio-postgres");
const { INVALID_MOVE } = require("boardgame.io/core");
const { Origins, Server } = require("boardgame.io/server");

const RANKS = "23456789TJQKA";

function startDeal(G) {
  const { hands, trump, leader } = G.deals.shift();
  Object.assign(G, { hands, trump, turn: leader });
}

function winnerOf({ trick, trump }) {
  const led = trick[0].card[1];
  const power = ({ card: [rank, suit] }) =>
    RANKS.indexOf(rank) + (suit === trump ? 200 : suit === led ? 100 : 0);
  return trick.reduce((best, play) => (power(play) > power(best) ? play : best)).seat;
}

function play({ G, playerID, events }, card) {
  const seat = Number(playerID);
  const hand = G.hands[seat];
  const led = G.trick[0]?.card[1];
  const revokes = card[1] !== led && hand.some((held) => held[1] === led);
  if (!hand.includes(card) || revokes) return INVALID_MOVE;
  hand.splice(hand.indexOf(card), 1);
  G.trick.push({ seat, card });
  G.turn = (seat + 1) % 4;
  if (G.trick.length === 4) {
    G.turn = winnerOf(G);
    G.tricks[G.turn] += 1;
    G.trick = [];
    if (hand.length === 0 && G.deals.length === 0) return events.endGame(true);
    if (hand.length === 0) startDeal(G);
  }
  events.endTurn({ next: String(G.turn) });
}

const whist = {
  name: "whist",
  disableUndo: true,
  setup(_, deals) {
    const G = { deals, trick: [], tricks: [0, 0, 0, 0] };
    startDeal(G);
    return G;
  },
  turn: { order: { first: ({ G }) => G.turn, next: ({ G }) => G.turn } },
  moves: { play: { move: play, client: false } },
  playerView: ({ G: { deals, hands, ...table }, playerID }) => ({ ...table, hand: hands[playerID] }),
};

const [port, url] = process.argv.slice(2);
const db = new PostgresStore(url, { logging: false, pool: { max: 10 } });
const server = Server({ games: [whist], db, origins: [Origins.LOCALHOST] });
// Its `run` takes no address, and would listen on all of them.
const listen = server.app.listen.bind(server.app);
server.app.listen = (at, then) => listen(at, "127.0.0.1", then);
server.run(Number(port));
