"""The documents' fields, for `--where` and `--by`."""
