"""A report printed as a PDF, read back into lines with their links."""
