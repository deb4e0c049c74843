"""Fits and scores the models behind `choose` and `relate`."""
