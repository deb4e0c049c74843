"""Word vectors, and the clusters of events that they give."""
