"""All I/O: routes, stores, streams, workers, the command line and the web pages."""

from domain.forwarding import forward
from service.moved import MOVED

forward(MOVED)
