"""Several annealed chains of one sampler, side by side on workers."""

from collections.abc import Callable
from concurrent.futures import Executor
from copy import deepcopy
from typing import Generic, NamedTuple, TypeVar

import numpy as np

from sortal.categories.annealing import TRACE_EVERY
from sortal.evidence.arrays import Floats
from sortal.progress import step
from sortal.workers import run_each

State = TypeVar("State")
Start = Callable[[np.random.Generator], State]
Run = Callable[[State, Floats, np.random.Generator], tuple[State, Floats]]

# Chains come back to the driver after each leg, which is how it learns of their progress.
_LEG = 10 * TRACE_EVERY


class _Chain(NamedTuple, Generic[State]):
    state: State
    rng: np.random.Generator
    trace: Floats


def best_of_chains(
    start: Start[State],
    run: Run[State],
    temperatures: Floats,
    seeds: list[np.random.SeedSequence],
    executor: Executor | None,
) -> tuple[State, Floats]:
    """The last state of the chain that ends with the best log joint, and every chain's trace."""
    chains = [_Chain(start(rng), rng, np.empty(0)) for rng in map(np.random.default_rng, seeds)]
    with step("Sampling", len(chains) * len(temperatures)) as advance:
        for first in range(0, len(temperatures), _LEG):
            leg = temperatures[first : first + _LEG]
            tasks = [(run, chain, leg) for chain in chains]
            for place, chain in enumerate(run_each(executor, _run_leg, tasks)):
                chains[place] = chain
                advance(len(leg))
    traces = np.array([chain.trace for chain in chains])
    return chains[traces[:, -1].argmax()].state, traces


def _run_leg(run: Run[State], chain: _Chain[State], temperatures: Floats) -> _Chain[State]:
    rng = deepcopy(chain.rng)  # so that a task which is run again draws the same numbers
    state, trace = run(chain.state, temperatures, rng)
    return _Chain(state, rng, np.concatenate([chain.trace, trace]))
