"""Learning from more input, without the old."""
