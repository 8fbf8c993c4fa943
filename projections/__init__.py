"""Pure folds from events to what people read."""

from domain.forwarding import forward
from projections.moved import MOVED

forward(MOVED)
