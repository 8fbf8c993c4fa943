from service.features.declaration import Feature
from service.features.erased_players.removal import ErasedPlayers

FEATURE = Feature(parts=(ErasedPlayers,), workers=(ErasedPlayers.run,))
