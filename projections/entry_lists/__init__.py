"""Reads an organiser's list of players, from text or a workbook."""
