def seats_for(*players):
    return [{"type": "reserved", "player": player.id} for player in players]
