"""Seasons, which add the places of several tournaments up."""
