"""Fetches pretrained models, joins them with our own weights, and runs them."""
