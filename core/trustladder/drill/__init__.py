"""Drills: known errors planted in a copy of a run's verified facts, to measure what each layer catches."""
