"""The temperatures of a chain's sweeps, and the sweeps after which its log joint is recorded."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from sortal.errors import InputError
from sortal.evidence.arrays import Floats

Seed = int | np.random.SeedSequence | np.random.Generator

TRACE_EVERY = 10  # a log joint costs about a third of a sweep
_COLDEST = 0.1  # below this, tempered weights can leave float32's range

_COOLING_FROM = 2.0
REHEATING_CYCLE = np.concatenate([np.geomspace(30, 1, 14), np.ones(6)])
_MOST_CYCLES = 8  # more raise the log joint, but the categories agree less with people's


class Sweep(NamedTuple):
    """Each step raises its conditional to a power, 1 / T."""

    stimulus_power: float
    term_power: float
    is_recorded: bool


def sweeps_at(temperatures: Floats) -> Iterator[Sweep]:
    """A sweep has one temperature, or a row of two: for its stimuli, then for its terms."""
    if not np.all(np.isfinite(temperatures) & np.greater_equal(temperatures, _COLDEST)):
        raise InputError(f"A temperature must be finite, and at least {_COLDEST}.")
    for number, temperature in enumerate(temperatures, 1):
        stimulus_power, term_power = (1 / np.full(2, temperature, float)).tolist()
        is_recorded = number % TRACE_EVERY == 0 or number == len(temperatures)
        yield Sweep(stimulus_power, term_power, is_recorded)


def cooling(n_sweeps: int) -> Floats:
    """BayesCat's schedule: an even fall over the first half of the chain, then temperature 1."""
    temperatures = np.ones(n_sweeps)
    temperatures[: n_sweeps // 2] = np.linspace(_COOLING_FROM, 1, n_sweeps // 2, endpoint=False)
    return temperatures


def reheating(n_sweeps: int) -> Floats:
    """BCF's schedule: the terms are heated and cooled in a few cycles, then left at 1.

    A term's stimuli take on its category's feature types, which then hold the term where it is.
    Each burst of heat frees the terms that fit badly, and is too short to dissolve a category.
    """
    n_cycles = min(_MOST_CYCLES, n_sweeps * 9 // 10 // len(REHEATING_CYCLE))
    cycles = np.tile(REHEATING_CYCLE, n_cycles)
    temperatures = np.ones((n_sweeps, 2))
    temperatures[: len(cycles), 1] = cycles
    return temperatures
