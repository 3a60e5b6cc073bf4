"""Each guard looks at one side of a match and scores it."""
