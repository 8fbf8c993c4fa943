"""The case file: one page with all that bears on a dispute, which can be checked offline."""
