"""Pages that scripts build, read in a browser that has no network of its own."""
