"""The questions that a model answers, and the one way to find a name."""
