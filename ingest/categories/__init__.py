"""Writes the user's own categories and aliases: as typed, from a table, or from another file."""
