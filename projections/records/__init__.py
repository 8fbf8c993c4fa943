"""Signed records and exports, and the checks that verify them offline."""
