"""Words, figures, dates and quotes. Pure: no I/O and no clock."""
