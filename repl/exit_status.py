"""The shell's statuses for Ctrl-C, and for a program whose reader has left."""

INTERRUPTED = 130
BROKEN_PIPE = 141
