"""One reader for each kind of file that `build` takes."""
