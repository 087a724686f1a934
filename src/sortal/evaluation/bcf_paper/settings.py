"""The size of a reproduction. The defaults are the paper's."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Effort:
    runs: int = 10
    sweeps: int = 1000  # of each run of BCF and BayesCat
    stimuli: int = 63_076  # sampled before the split


QUICK = Effort(runs=2, sweeps=100)
