"""English as far as the links need it: tags, chunks and clauses, with no parser."""
