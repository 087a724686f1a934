"""Learning curves: what a method knows after each stretch of a corpus that is ordered in time."""

STEPS, SEEDS = 10, 3
