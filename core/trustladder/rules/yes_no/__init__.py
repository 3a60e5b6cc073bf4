"""A "yes" or a "no", read with its field: in a comparison grid, or in a sentence."""
