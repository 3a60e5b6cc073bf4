"""What the product decides about a fact. Pure: no I/O and no clock."""
