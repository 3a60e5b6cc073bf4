"""A text PDF as a reader sees it: `reader` finds the words, `lines` and `layout` put them in order."""
