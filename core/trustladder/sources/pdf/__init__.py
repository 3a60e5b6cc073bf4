"""A PDF as a reader sees it: `words` and `scans` find the words, `lines` and `layout` put them in order."""
