"""Makes concepts of the links' phrases, and groups of the concepts."""
