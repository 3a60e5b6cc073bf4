"""Auditing a cited report: its sentences become ordinary facts, and their verdicts are read off the run."""
