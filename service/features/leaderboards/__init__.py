"""From released games to ratings: outbox -> feed -> history -> listing -> pages."""
