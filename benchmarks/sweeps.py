"""The samplers' speed, beside tomotopy's LDA and while annealing. Under a minute.

Every sampler is timed on one thread, after 30 sweeps from a random start. Sortal's time a sweep
includes its share of the set-up and of the log joints.
"""

from collections.abc import Callable
from types import ModuleType

import numpy as np
import tomotopy

from benchmarks.common import parser, report, timed
from benchmarks.stimuli import wikipedia_stimuli
from sortal import Stimuli
from sortal.categories import bayescat_chain, bcf_chain

WARM_UP, ROUNDS = 30, 5
SWEEPS, LDA_SWEEPS = 50, 3  # a round
ANNEALING = 1.25  # a temperature, for both steps of a sweep


def lda_timer(stimuli: Stimuli, n_topics: int) -> Callable[[], float]:
    lda = tomotopy.LDAModel(k=n_topics, seed=0)
    lda.optim_interval = 0  # sweeps alone, with no tuning of priors
    for row in np.flatnonzero(stimuli.contexts.lengths):
        lda.add_doc([stimuli.words[word] for word in stimuli.contexts[row]])
    lda.train(WARM_UP, workers=1)
    return lambda: timed(lambda: lda.train(LDA_SWEEPS, workers=1))[1] / LDA_SWEEPS


def compare_with_lda(
    name: str, sampler: ModuleType, priors: object, stimuli: Stimuli, n_topics: int, target: int
) -> None:
    start = sampler.random_start(stimuli, priors, 0)
    state, _ = sampler.run_chain(stimuli, priors, start, np.ones(WARM_UP), 1)

    def our_sweep(temperature: float) -> float:
        temperatures = np.full(SWEEPS, temperature)
        return timed(lambda: sampler.run_chain(stimuli, priors, state, temperatures, 2))[1] / SWEEPS

    lda_sweep = lda_timer(stimuli, n_topics)
    rounds = [(our_sweep(1), our_sweep(ANNEALING), lda_sweep()) for _ in range(ROUNDS)]
    ours, heated, theirs = np.median(rounds, axis=0)
    report(
        f"One {name} sweep, beside LDA with {n_topics} topics",
        f"{1000 * ours:.1f} ms against {1000 * theirs:.0f} ms, {theirs / ours:.1f} times as fast",
        f"{target} times",
        theirs / ours >= target,
    )
    figure = f"{1000 * heated:.1f} ms, {heated / ours:.2f} times as long"
    goal = ("1.3 times", heated <= 1.3 * ours) if name == "BCF" else ()
    report(f"One {name} sweep at temperature {ANNEALING}", figure, *goal)


def main() -> None:
    stimuli = wikipedia_stimuli(parser(__doc__).parse_args().data)
    report("Stimuli", f"{len(stimuli):,}, with {len(stimuli.words):,} distinct words")
    report("tomotopy", f"{tomotopy.__version__} for {tomotopy.isa}")
    compare_with_lda("BCF", bcf_chain, bcf_chain.BCFPriors(40), stimuli, 75, target=10)
    priors = bayescat_chain.BayesCatPriors(40)
    compare_with_lda("BayesCat", bayescat_chain, priors, stimuli, 40, target=6)


if __name__ == "__main__":
    main()
