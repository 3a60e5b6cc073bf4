"""The rules of review: what a person can choose, what waits in the queue, and when a decision lapses."""
