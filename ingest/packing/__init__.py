"""Makes a small file to ship."""
