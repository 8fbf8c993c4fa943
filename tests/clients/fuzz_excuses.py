"""The refusals of a request that fits the schema, which no schema could have ruled out.

Every check of schemathesis is on. One of them expects whatever fits the schema to be accepted,
which is wrong for a rule that depends on what is stored, or on several values at once. A bound, a
type or a pattern is never excused here: it belongs in the schema.
"""

import re

# The request is well formed, and the state of play or the file is at fault.
CODES = {
    "illegal_action",
    "impossible_slip",
    "doubtful_slip",
    "card_not_held",
    "must_follow_suit",
    "must_trump",
    "must_beat",
    "unreadable_record",
}

# For `invalid_request`: a pattern of operations, and patterns for the start of the detail.
DETAILS = {
    # Only the server knows its cursors and its players.
    r"list_\w+|export_\w+|get_leaderboard|get_standings": [
        "`cursor`: (pass the|it is not from|a site)"
    ],
    r"\w+_feed": ["`(cursor|Last-Event-ID)`: pass a", "`types`: no event has"],
    r"create_\w+|change_\w+|appoint_directors|enter_tournament|substitute_player|name_\w+": [
        r"`[\w.\[\]]+`: no player has"
    ],
    # Options, seats and hands depend on the ruleset. /v1/rulesets gives each one's schema.
    "create_game|find_match|create_tournament|change_tournament": [
        "There is no ruleset",
        r"`[\w-]+` has no option",
        r"The option `\w+` has a bad value",
        "These options cannot work",
        "`options`: it must not hold a NUL",
    ],
    "find_match": ["`partner`: "],
    "create_game": [
        r"`seats` has \d+ entries, but",
        r"`deals\[\d+\][\w.\[\]]*` (has|is|must)",
        "A `transcript` needs",
        "A guest sits only",
        "A table with real cards",
        "A house bot cannot sit",
        r"(?s)`metadata.*`: (keep its keys and values|it must not hold a NUL)",
    ],
    "create_tournament|change_tournament": [
        "With these options",
        "With real cards",
        "In this tournament the option",
        "Duplicate needs `deals_per_round`",
        "`deals_per_round` is for duplicate",
        "`seeding` is for a knockout",
        "A knockout lasts",
    ],
    r"export_\w+|get_replay": ["`ruleset`: there is no such", "`format`: PBN"],
    # The seats, events and deals that exist differ from game to game.
    r"\w+": ["`seat`.* the seats are 0 to"],
    "get_picture|write_note": ["`at`: the game has only"],
    "get_game": ["`at`: the game has only", "`wait`: the past does not change"],
    "get_game|list_events": ["`after_hash`: give that event's seq"],
    "open_dispute": ["`event` must be a seq from"],
    "make_ruling": [
        "A dismissal has no `remedy`",
        r"`deal` (\d+ has not been|must be a board)",
        "`(points|scores)` (must|needs one entry for each)",
        "That needs a deal that was played",
        r"Only \d+ tricks were left",
        "Tricks go from one side",
        "That side won only",
    ],
    r"forfeit\w*": ["`seat`: give either"],
    "preview_draw": ["`slip`: give either", "Give either", "A slip (with|of this game)"],
    "list_head_to_head": ["`other_id` must be a different player"],
    "write_slip": ["Give either", "A slip (with|of this game)"],
    "put_backend_player": ["`bot`: this player was made"],
    "create_session": ["`body`: give `name` and `password`, or else"],
    "set_password": ["`current`: give the present"],
    "set_password|create_player": ["`password`: it (is too common|must not be the player's name)"],
    "add_to_season": ["`publish_names`: this event is private"],
    # Which addresses are safe is no matter for a pattern.
    "create_authorization": ["redirect_uri must be"],
    "create_webhook": ["`url`: "],
    # Whether a path was UTF-8, or held a slash, is known only once it is decoded.
    r"\w+_backend_player\w*": ["`external_id`: it must be UTF-8"],
    # A name is judged after Unicode normalisation.
    r"create_player|rename_player|\w+_tournament|create_season|put_backend_player": [
        "`name`: (it needs at least one visible|keep it to)"
    ],
}


def is_beyond_a_schema(operation, problem):
    return problem["code"] in CODES or any(
        re.match(detail, problem["detail"])
        for operations, details in DETAILS.items()
        if re.fullmatch(operations, operation)
        for detail in details
    )
