"""Rates over time and between two groups of documents, and whether they differ beyond chance."""
