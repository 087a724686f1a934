"""What BayesCat, BCF and nonparametric BCF each add to the particle filter."""

from functools import partial

import numpy as np
from scipy.special import gammaln

from sortal.categories import nonparametric_chain
from sortal.categories.bayescat_chain import BayesCatPriors
from sortal.categories.bcf_chain import BCFPriors
from sortal.categories.bcf_terms import LogTables, resample_categories
from sortal.categories.lanes import padded_zeros
from sortal.categories.mixture import Mixture, check_priors
from sortal.categories.mixture_sweep import Groups
from sortal.categories.nonparametric_chain import NonparametricPriors
from sortal.categories.particles import Move, Particle, grown, reassign
from sortal.evidence.arrays import Floats

_SOWN_TYPES = 8


class BayesCatRules:
    """Each term is a group of its own, and only stimuli are drawn."""

    def __init__(self, priors: BayesCatPriors) -> None:
        check_priors(alpha=priors.alpha, beta=priors.beta)
        self.priors, self.gamma = priors, priors.gamma

    def no_groups(self, rng: np.random.Generator) -> Groups:
        return _no_terms(0, self.priors.n_categories, self.priors.beta)

    def n_components(self, groups: Groups) -> int:
        return self.priors.n_categories

    def with_terms(self, groups: Groups, n_terms: int, rng: np.random.Generator) -> Groups:
        terms, counts = np.arange(n_terms, dtype=np.uint32), grown(groups.counts, n_terms, 0)
        alpha, beta = float(self.priors.alpha), float(self.priors.beta)
        return Groups(terms, counts, groups.betas, a=alpha, b=n_terms * beta)

    def log_normaliser(self, groups: Groups) -> float:
        return 0.0

    def shape_needed(self, groups: Groups) -> tuple[int, ...]:
        return groups.counts.shape

    def unsettle(self, particle: Particle, reservoir: Mixture, rng: np.random.Generator) -> None:
        """Every category is there from the start."""

    def mover(self, n_terms: int, n_stimuli: int) -> Move:
        return lambda particle, power, rng: None


class BCFRules:
    """A term's category is redrawn from its counts of types, so it needs no reservoir."""

    def __init__(self, priors: BCFPriors) -> None:
        check_priors(alpha=priors.alpha, beta=priors.beta)
        self.priors, self.gamma = priors, priors.gamma

    def no_groups(self, rng: np.random.Generator) -> Groups:
        return _no_terms(self.priors.n_categories, self.priors.n_feature_types, self.priors.beta)

    def n_components(self, groups: Groups) -> int:
        return self.priors.n_feature_types

    def with_terms(self, groups: Groups, n_terms: int, rng: np.random.Generator) -> Groups:
        sizes = np.bincount(groups.of_term, minlength=len(groups.counts))
        return _with_terms(groups, n_terms, rng.dirichlet(sizes + self.priors.alpha), rng)

    def log_normaliser(self, groups: Groups) -> float:
        return _log_normaliser(groups, self.priors.beta * self.priors.n_feature_types)

    def shape_needed(self, groups: Groups) -> tuple[int, ...]:
        return groups.counts.shape

    def unsettle(self, particle: Particle, reservoir: Mixture, rng: np.random.Generator) -> None:
        """Reheating is enough."""

    def mover(self, n_terms: int, n_stimuli: int) -> Move:
        priors = self.priors
        tables = LogTables.of(priors.alpha, priors.beta, priors.n_feature_types, n_terms, n_stimuli)
        return partial(_move_terms, tables)


class NonparametricRules:
    """A particle holds π too, as `groups.betas`."""

    def __init__(self, priors: NonparametricPriors) -> None:
        self.priors, self.gamma = priors, priors.gamma

    def no_groups(self, rng: np.random.Generator) -> Groups:
        groups = _no_terms(*nonparametric_chain.slots_for(0, 0, self.priors), self.priors.beta)
        nonparametric_chain.resample_betas(groups, self.priors, rng)
        return groups

    def n_components(self, groups: Groups) -> int:
        return len(groups.betas)

    def with_terms(self, groups: Groups, n_terms: int, rng: np.random.Generator) -> Groups:
        groups = groups._replace(counts=grown(groups.counts, self.shape_needed(groups)[0], 0))
        sizes = np.bincount(groups.of_term, minlength=len(groups.counts))
        shares = nonparametric_chain.draw_shares(sizes, self.priors.alpha, rng)
        return _with_terms(groups, n_terms, shares, rng)

    def log_normaliser(self, groups: Groups) -> float:
        return _log_normaliser(groups, self.priors.beta)

    def shape_needed(self, groups: Groups) -> tuple[int, ...]:
        needed = nonparametric_chain.slots_needed(groups, self.priors)
        return tuple(np.maximum(needed, groups.counts.shape))

    def unsettle(self, particle: Particle, reservoir: Mixture, rng: np.random.Generator) -> None:
        """Sow new types, each with the stimuli of one type that share a word.

        Gibbs steps alone never split a type that mixes two. A needless new type soon empties.
        """
        types, rows = particle.components[reservoir.order], reservoir.rows[: reservoir.offsets[-1]]
        owners = np.repeat(np.arange(len(types)), np.diff(reservoir.offsets))
        for new in np.flatnonzero(particle.totals[1] == 0)[: min(_SOWN_TYPES, len(rows))]:
            token = rng.integers(len(rows))
            sharing = owners[rows == rows[token]]
            types[sharing[types[sharing] == types[owners[token]]]] = new
        reassign(particle, reservoir, types)
        nonparametric_chain.resample_betas(particle.groups, self.priors, rng)

    def mover(self, n_terms: int, n_stimuli: int) -> Move:
        tables = nonparametric_chain.restaurant_tables(self.priors, n_terms, n_stimuli)

        def move(particle: Particle, power: float, rng: np.random.Generator) -> None:
            nonparametric_chain.resample_betas(particle.groups, self.priors, rng)
            _move_terms(
                nonparametric_chain.with_betas(tables, particle.groups), particle, power, rng
            )

        return move


def _no_terms(n_groups: int, n_components: int, beta: float) -> Groups:
    counts = padded_zeros(n_groups, n_components, np.int32)
    return Groups(np.empty(0, np.uint32), counts, np.full(counts.shape[1], beta, np.float32))


def _with_terms(groups: Groups, n_terms: int, shares: Floats, rng: np.random.Generator) -> Groups:
    new = rng.choice(len(shares), n_terms - len(groups.of_term), p=shares)
    return groups._replace(of_term=np.append(groups.of_term, new).astype(np.uint32))


def _log_normaliser(categories: Groups, total_prior: float) -> float:
    """A stimulus divides by n_k· + Σβ, and these multiply up to gamma functions."""
    return float(gammaln(categories.counts.sum(axis=1) + total_prior).sum())


def _move_terms(
    tables: LogTables, particle: Particle, power: float, rng: np.random.Generator
) -> None:
    counts = particle.term_counts.astype(np.intp)  # the sampler's type, which is compiled already
    terms = np.arange(len(counts))
    resample_categories(particle.groups, counts, terms, tables, power, rng.random(len(terms)))
