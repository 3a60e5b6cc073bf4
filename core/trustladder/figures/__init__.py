"""A page as its figures, each with the labels that the page gives it."""
