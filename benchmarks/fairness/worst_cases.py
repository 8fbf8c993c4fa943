"""The worst that one account can do with each operation of the OpenAPI file.

An operation has loads here, or is listed with the reason why it needs none of its own. The loads
run in this order, and the last three leave work behind.
"""

import json

from benchmarks.fairness import loads
from benchmarks.fairness.loads import Endpoint, Flood, Load
from tests.harness import ROOT

WORST_CASES: dict[str, list[Load]] = {
    "get_me": [Flood()],
    "list_rulesets": [Flood()],
    "create_session": [Flood(body={"name": "Nobody", "password": "a wrong guess"})],
    # Each of these signs can stand for a letter, and zxcvbn tries every reading of them.
    "create_player": [Flood(body={"name": "Nobody", "password": "4@8({[<3691!|70$5+%2" * 4})],
    "get_game": [Flood("at={at}"), Flood("at={at}", connections=100), Flood()],
    "get_replay": [Flood("seat={seat}"), Flood("format=pbn&seat={seat}", connections=100)],
    "list_events": [Flood("after={at}")],
    "stream_game": [Flood()],
    "get_record": [Flood()],
    "get_picture": [Flood("at={at}&seat={seat}"), Flood("at={at}&format=png")],
    "stream_my_games": [loads.streams_on_499_games],
    "import_boards": [loads.a_megabyte_beside_streams],
    "list_games": [
        Flood("player={player_id}&status=finished", connections=16),
        Flood("my_turn=true", by="holder"),
        Flood("tournament=none&imported=false"),
    ],
    "export_player": [Flood(), Flood("format=pbn")],
    "upload_entry_list": [loads.a_full_field_is_entered],
    "start_tournament": [loads.a_full_field_plays_a_round],
    "get_standings": [loads.a_field_of_1024_reads, Flood("format=csv"), Flood()],
    "get_tournament": [Flood()],
    "list_entries": [Flood()],
    "list_tables": [Flood()],
    "list_tournament_events": [Flood()],
    "stream_tournament": [Flood()],
    "export_tournament": [Flood()],
    "list_results": [Flood()],
    "read_feed": [Flood(), Flood("types=stake_paid")],
    "stream_feed": [Flood()],
    "get_leaderboard": [Flood()],
    "make_ruling": [loads.previews_of_a_late_claim],
    "get_case": [Flood(game="disputed_game")],
    "get_analysis": [Flood("deal={deal}")],
    "get_audit": [loads.three_full_of_claims],
    "create_game": [loads.five_hundred_bot_games],
}

NEEDS_NONE = {
    "It is the move, which the others make.": "take_action",
    "It reads or writes a few rows, as `get_me` does.": """
        check_health set_role erase_player get_player erase_me create_token
        revoke_token create_ticket get_ruleset get_checkpoint get_rights exclude_player
        readmit_player create_tournament find_players create_sign_in_link remove_password
        rename_player create_authorization create_webhook delete_webhook ping_webhook create_season
        get_season add_to_season remove_from_season get_rules
        get_qr_code get_account write_note cancel_sign_in_link
        delete_note name_commentators get_imported_board
        put_backend_player get_backend_player erase_backend_player create_backend_player_token
    """,
    "It appends to one game, as a move does.": """
        take_seat leave_seat open_dispute withdraw_dispute reply_to_dispute write_slip confirm_slip
        find_match rematch seat_bot
    """,
    "It gives a page of small rows by an index, as `list_results` does.": """
        list_tokens list_keys list_disputes list_waiting_disputes list_rulings list_rating_history
        list_head_to_head list_exclusions list_tournaments list_rounds list_webhooks
        list_deliveries list_seasons list_my_tournaments list_notes list_commentators
        list_imports get_import list_sign_in_links
    """,
    "It appends to a tournament, as the load of `start_tournament` does.": """
        appoint_directors enter_tournament withdraw_entry open_round substitute_player
        forfeit_table finish_tournament change_tournament reinstate_entry undo_forfeit
        redraw_round
    """,
    "It pairs a round in a worker, as `start_tournament` does.": "check_draw preview_draw",
    "It writes fewer rows than `import_boards` did.": "erase_import",
    "It verifies a log in a worker, as `get_audit` does.": "play_record",
    "Its readers share one reading of the log: see the benchmark `broadcast`.": """
        get_broadcast get_broadcast_playback get_tournament_broadcast
    """,
    "It judges and hashes a password, as `create_player` does.": "set_password",
    "Not measured: it needs a duplicate tournament or a season.": """
        upload_deals list_duplicate_deals list_season_standings
    """,
}


def endpoints() -> dict[str, Endpoint]:
    """By their operations' ids."""
    paths = json.loads((ROOT / "openapi/openapi.json").read_text())["paths"]
    return {
        operation["operationId"]: Endpoint(
            method.upper(),
            path,
            any(one["name"] == "limit" for one in operation.get("parameters", ())),
        )
        for path, methods in paths.items()
        for method, operation in methods.items()
    }


def without_a_worst_case() -> list[str]:
    excused = " ".join(NEEDS_NONE.values()).split()
    return sorted(endpoints().keys() - WORST_CASES.keys() - {*excused})
