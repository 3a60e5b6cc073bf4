"""Graded findings set side by side, like with like: between competitors, and over time."""
