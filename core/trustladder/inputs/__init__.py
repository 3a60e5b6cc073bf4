"""Users' files, as people really save them, turned into facts, sources and a policy."""
