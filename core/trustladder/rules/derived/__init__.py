"""Figures that are worked out: a field names the operation, and its labels pick the operands."""
