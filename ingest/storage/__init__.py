"""Writes rows to a file, safely."""
