"""Reads the SQLite file: its connection, its rows and the encodings inside them."""
