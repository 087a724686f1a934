"""What a graph's kinds have: the kinds of their tails, their values, and how many of each."""
