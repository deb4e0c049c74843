"""Spreads the work of a build over cores or machines."""
