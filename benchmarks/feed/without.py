"""The `triomphe` command with no feed, to measure against."""

from service.commands.cli import main
from service.features.feed.feature import FEATURE
from service.node import FEATURES

if __name__ == "__main__":
    FEATURES.remove(FEATURE)
    main()
