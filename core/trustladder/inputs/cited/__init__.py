"""A research agent's report, read into sentences and table rows, each tied to the sources it cites."""
