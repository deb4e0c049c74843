"""Finds the links that a phrase means, and what lies just outside them."""
