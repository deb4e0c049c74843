"""Gives the documents' fields their types, each from its whole column."""
