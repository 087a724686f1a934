"""BayesCat (Frermann and Lapata 2014), a baseline with soft categories and no feature types."""

from concurrent.futures import Executor
from typing import TYPE_CHECKING, Self

from scipy.sparse import csr_array

from sortal.categories import bayescat_chain
from sortal.categories.alignment import largest_first, positions_of
from sortal.categories.annealing import cooling
from sortal.categories.bayescat_chain import BayesCatPriors
from sortal.categories.consensus.membership import membership_by_counts
from sortal.categories.fit import EarlierFit, Fit, PinnedIds, lasting_ids
from sortal.categories.mixture import cross_counts, word_counts_of
from sortal.categories.mixture_estimator import N_CHAINS, N_SWEEPS, MixtureEstimator
from sortal.categories.summaries import summarise_features
from sortal.evidence.arrays import Floats, Ints
from sortal.evidence.stimuli import Stimuli
from sortal.model.categories import Traces
from sortal.settings import LearnSettings

if TYPE_CHECKING:
    from sortal.text.term_evidence import TermEvidence


class BayesCat(MixtureEstimator):
    """Each stimulus has a category, which emits its term and all its words.

    `alpha`, `beta` and `gamma` are the Dirichlet priors on the categories, on a category's terms
    and on its words. `gamma` may be an array, with a prior for each word.

    `fit` sets `log_joint_` (chains by recorded sweeps) and, from the chain that ends best,
    `memberships_` (P(k | c), terms by categories), `labels_` (each term's likeliest category),
    `stimulus_categories_`, `term_category_counts_` and `word_category_counts_`.
    """

    def __init__(
        self,
        n_categories: int = 40,
        *,
        alpha: float = BayesCatPriors.alpha,
        beta: float = BayesCatPriors.beta,
        gamma: float | Floats = BayesCatPriors.gamma,
        n_sweeps: int = N_SWEEPS,
        n_chains: int = N_CHAINS,
        random_state: int | None = None,
    ) -> None:
        self.n_categories = n_categories
        self.alpha = alpha
        self.beta = beta
        self.gamma = gamma
        self.n_sweeps = n_sweeps
        self.n_chains = n_chains
        self.random_state = random_state

    def fit(self, stimuli: Stimuli, y: None = None, executor: Executor | None = None) -> Self:
        self._check(stimuli)
        priors = BayesCatPriors(self.n_categories, self.alpha, self.beta, self.gamma)
        state = self._sample(bayescat_chain, stimuli, priors, cooling(self.n_sweeps), executor)
        self.stimulus_categories_ = state
        counts = cross_counts(
            stimuli.term_of_stimulus, len(stimuli.terms), state, self.n_categories
        )
        self.term_category_counts_ = counts
        self.word_category_counts_ = word_counts_of(stimuli, state, self.n_categories)
        joint = (counts.sum(axis=0) + self.alpha) * self.term_probabilities_
        self.memberships_ = joint / joint.sum(axis=1, keepdims=True)
        self.labels_ = joint.argmax(axis=1)
        return self

    @property
    def term_probabilities_(self) -> Floats:
        """P(c | k), terms by categories."""
        smoothed = self.term_category_counts_ + self.beta
        return smoothed / smoothed.sum(axis=0)

    def _components(self) -> tuple[Floats, Ints]:
        return self.term_probabilities_, self.word_category_counts_


def learn(
    evidence: "TermEvidence",
    settings: LearnSettings,
    pins: PinnedIds,
    earlier: EarlierFit | None,
    executor: Executor | None,
    **priors: float,
) -> Fit:
    """An update learns again from all the evidence."""
    bayescat = BayesCat.as_asked(settings, len(evidence.terms), **priors)
    bayescat.fit(evidence.stimuli, executor=executor)
    ids = lasting_ids(largest_first(bayescat.labels_), pins, earlier)
    counts = csr_array(bayescat.term_category_counts_)
    return Fit(
        ids,
        membership_by_counts(counts, positions_of(ids), evidence.mentions, settings.seed),
        summarise_features(evidence.stimuli, None),
        bayescat.predictor_,
        traces=Traces(bayescat.recorded_sweeps_, bayescat.log_joint_),
    )
