"""The review desk: one item at a time, or a table of them."""
