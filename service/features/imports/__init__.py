"""Hands from elsewhere: auditing PBN and LIN files, and storing their boards as games."""
