"""The samplers' speed, beside tomotopy's LDA and on two workers. Takes about a minute and a half.

Every sampler is timed on one thread, after 30 sweeps from a random start. Sortal's time a sweep
includes its share of the set-up and of the log joints.
"""

from collections.abc import Callable
from types import ModuleType

import numpy as np
import tomotopy

from benchmarks.common import parser, report, timed
from benchmarks.stimuli import wikipedia_stimuli
from sortal import BCF, Stimuli
from sortal.categories import bayescat_chain, bcf_chain
from sortal.workers import workers

WARM_UP, ROUNDS = 30, 3
SWEEPS, LDA_SWEEPS = 100, 10  # a round; the estimators also run 100 sweeps a call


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
    ours, theirs = np.median([(our_sweep(1), lda_sweep()) for _ in range(ROUNDS)], axis=0)
    report(
        f"One {name} sweep, beside LDA with {n_topics} topics",
        f"{1000 * ours:.1f} ms against {1000 * theirs:.0f} ms, {theirs / ours:.1f} times as fast",
        f"{target} times",
        theirs / ours >= target,
    )
    report(f"One {name} sweep at temperature 1.25", f"{1000 * our_sweep(1.25):.1f} ms")


def compare_workers(stimuli: Stimuli) -> None:
    model = BCF(40, n_chains=2, random_state=0)
    _, alone = timed(lambda: model.fit(stimuli))

    def fit_on_two_workers() -> None:
        with workers(None, 2) as executor:
            model.fit(stimuli, executor=executor)

    _, shared = timed(fit_on_two_workers)
    report(
        f"Two BCF chains of {model.n_sweeps:,} sweeps on two workers, with their start",
        f"{shared:.1f} s against {alone:.1f} s on one, {alone / shared:.2f} times as fast",
        "1.7 times",
        alone / shared >= 1.7,
    )


def main() -> None:
    stimuli = wikipedia_stimuli(parser(__doc__).parse_args().data)
    report("Stimuli", f"{len(stimuli):,}, with {len(stimuli.words):,} distinct words")
    report("tomotopy", f"{tomotopy.__version__} for {tomotopy.isa}")
    compare_with_lda("BCF", bcf_chain, bcf_chain.BCFPriors(40), stimuli, 75, target=10)
    priors = bayescat_chain.BayesCatPriors(40)
    compare_with_lda("BayesCat", bayescat_chain, priors, stimuli, 40, target=6)
    compare_workers(stimuli)


if __name__ == "__main__":
    main()
