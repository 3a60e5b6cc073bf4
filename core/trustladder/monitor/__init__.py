"""Suspicion: the guards' scores combined into one number."""
