"""A store in which results are posted straight to the outbox, without playing the games."""

from openskill.models import PlackettLuce

from projections.ratings.leaderboard import Board
from service.features.leaderboards import feed, pages
from service.features.leaderboards.drainer import Drainer, count
from service.features.leaderboards.lock import results_lock
from service.features.leaderboards.pages import TOP, Ranking
from service.runtime.caches import Caches
from tests.projections.outcomes import outcome

READ_MODELS = ("rating_history", "leaderboard", "leaderboard_tallies")


class Club:
    def __init__(self, db):
        self.db = db
        self.outcomes = {}
        self.drainer = self.drainer_on(db)

    def drainer_on(self, db):
        """It reads this club's outcomes, which have no log."""
        drainer = Drainer(db, Caches())
        drainer.read_outcome = self.load
        return drainer

    async def load(self, game, seq):
        return self.outcomes[game, seq]

    async def _register(self, outcomes):
        await self.db.execute_many(
            "INSERT INTO players (id, name, role, created_at)"
            " VALUES ($1, $1, 'player', 0) ON CONFLICT DO NOTHING",
            [(player,) for player in {p for o in outcomes for p in o.players if p}],
        )

    async def enter(self, *outcomes):
        """Past the outbox, where a running server would look for the games in the log."""
        await self._register(outcomes)
        async with results_lock(self.db) as tx:
            await count(tx, outcomes)

    async def post(self, *outcomes, within=None):
        await self._register(outcomes)
        self.outcomes |= {(o.game, o.seq): o for o in outcomes}
        await (within or self.db).execute_many(
            "INSERT INTO outbox (game_id, seq) VALUES ($1, $2)", [(o.game, o.seq) for o in outcomes]
        )

    async def play(self, *outcomes):
        await self.post(*outcomes)
        await self.drainer.catch_up()

    async def feed(self):
        return await feed.read(self.db, 0, 10_000)

    async def rows(self, ruleset="trumps", period="all", by="rating", established=False, limit=100):
        """A whole leaderboard, read a page at a time."""
        ranking = Ranking(Board(ruleset, period), by, established)
        rows, after = [], TOP
        while True:
            page = await pages.page(self.db, ranking, after, limit)
            rows += page.items
            if page.next is None:
                assert page.players == len(rows)
                return rows
            last = rows[-1]
            after = (round(last.rating * 100) if by == "rating" else last.wins, last.player)

    async def skills(self, **which):
        return {row.player: (row.mu, row.sigma) for row in await self.rows(**which)}

    async def read_models(self):
        return {
            table: sorted(map(tuple, await self.db.fetch(f"SELECT * FROM {table}")))
            for table in READ_MODELS
        }


def season(random, games, players=30):
    """Random games over two months: partnerships at Trumps, and Trix with shared places."""
    names = [f"player{n:03}" for n in range(players)]
    played = []
    for number in range(games):
        table = random.sample(names, 4)
        on = "2030-01-15" if number < games / 2 else "2030-02-15"
        if random.random() < 0.7:
            places = random.choice([[1, 2, 1, 2], [2, 1, 2, 1]])
            played.append(outcome(table, places, sides=[0, 1, 0, 1], on=on))
        else:
            places = random.choice([[1, 2, 3, 4], [1, 1, 3, 4], [1, 2, 2, 4]])
            played.append(outcome(table, places, ruleset="trix", on=on))
    return played


def by_openskill(outcomes, ruleset="trumps"):
    """What the library alone makes of these games, in this order."""
    model, skills = PlackettLuce(), {}
    for game in outcomes:
        if game.ruleset == ruleset and game.result:
            sides = sorted(set(game.sides))
            seats = list(zip(game.players, game.sides, strict=True))
            teams = [
                [skills.get(p) or model.rating(name=p) for p, s in seats if s == side]
                for side in sides
            ]
            ranks = [game.result.places[game.sides.index(side)] for side in sides]
            skills |= {s.name: s for team in model.rate(teams, ranks=ranks) for s in team}
    return {player: (skill.mu, skill.sigma) for player, skill in skills.items()}
