"""The `triomphe` command with no sequencer, to measure against."""

from dataclasses import replace

from service.commands.cli import main
from service.features.feed.feature import FEATURE
from service.node import FEATURES

if __name__ == "__main__":
    FEATURES[FEATURES.index(FEATURE)] = replace(FEATURE, on_start=None, workers=())
    main()
