"""Where the modules and names of earlier releases are now. Their old places still import."""

MOVED = {
    "projections.checkpoint": "projections.records.checkpoint",
    "projections.export_check": "projections.records.export_check",
    "projections.export_lines": "projections.records.export_lines",
    "projections.leaderboard": "projections.ratings.leaderboard",
    "projections.record": "projections.records.record",
    "projections.replay": "projections.replay.deals",
    "projections.results": "projections.ratings.results",
    "projections.standings": "projections.standings.ranking",
    "projections.standings_csv": "projections.standings.csv_file",
    "projections.tournament_check": "projections.records.tournament_check",
    "projections.verify": "projections.records.verify",
}
