"""Reads commands from a person or a pipe."""
