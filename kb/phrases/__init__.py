"""What a phrase or a question says. A change here changes a file's concepts and groups."""
