"""The pages that `report` writes: their templates, and what is worked out to fill them."""
