"""Rows, headers and cells as people save them."""
