"""A model provider's JSON reply, read into its answer and the pages that the answer cites."""
