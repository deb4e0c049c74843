"""Writes to the terminal and to files, where users' text stays text."""
