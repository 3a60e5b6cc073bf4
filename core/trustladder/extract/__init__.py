"""Layer 1 itself: a language model reads sources, and code verifies what it says that it found."""
