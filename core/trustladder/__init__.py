"""Check the facts of research agents against their sources, and grade them."""
