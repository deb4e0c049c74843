"""Reads labelled questions and labelled relations."""
