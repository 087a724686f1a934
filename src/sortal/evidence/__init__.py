"""What was observed, mergeable, and the plain arrays that are cut from it."""
