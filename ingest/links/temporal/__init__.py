"""What puts two events in order: a signal word, or the order of telling."""
