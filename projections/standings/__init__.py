"""A tournament's standings, as lines and as a spreadsheet."""
