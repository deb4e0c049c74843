"""Questions in plain words, and those that a newcomer is offered."""
