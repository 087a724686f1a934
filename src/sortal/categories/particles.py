"""A particle filter for BCF and BayesCat, which sees each stimulus once, in order.

A particle is one state of the collapsed sampler. It draws each new stimulus's component from the
sampler's conditional, and its weight grows by how well it predicted the stimulus. At each pause
as many ancestors are resampled as the weights are worth. Each starts a chain of Gibbs sweeps, and
the states along those chains are the new particles.
"""

import math
from collections.abc import Callable
from copy import deepcopy
from typing import NamedTuple, Protocol

import numpy as np
from scipy.special import softmax

from sortal.categories.annealing import REHEATING_CYCLE
from sortal.categories.lanes import padded_zeros
from sortal.categories.mixture import LEAST_PRIOR, Mixture, check_stimuli_indices, mixture_of
from sortal.categories.mixture_sweep import Groups, add_stimuli, resample_components
from sortal.evidence.arrays import Floats, Ints, Ragged
from sortal.evidence.stimuli import Stimuli
from sortal.progress import step

# The filter pauses whenever it has seen this share of its reservoir again, so the work for each
# stimulus is constant.
_PAUSE_SHARE = 0.1
_LEAST_RESERVOIR = 2_000  # a smaller one pauses as if it were of this size


class Particle(NamedTuple):
    """The counts of all that was seen, with components along the last axis, padded to lanes."""

    word_counts: Ints  # word w is in row w + 1
    totals: Ints  # two rows: each component's words, and its stimuli
    term_counts: Ints
    groups: Groups
    components: Ints  # of the stimuli in the reservoir


Move = Callable[[Particle, float, np.random.Generator], None]  # with a power, 1 / T


class Rules(Protocol):
    """What a model adds to the filter."""

    gamma: float | Floats

    def no_groups(self, rng: np.random.Generator) -> Groups:
        """Before any term is known."""

    def n_components(self, groups: Groups) -> int: ...

    def with_terms(self, groups: Groups, n_terms: int, rng: np.random.Generator) -> Groups:
        """Grown to so many terms. The new ones follow the prior."""

    def log_normaliser(self, groups: Groups) -> float:
        """The log of all that has divided the sampler's weights, if it differs among particles."""

    def shape_needed(self, groups: Groups) -> tuple[int, ...]:
        """Of the groups' counts, until the next pause."""

    def unsettle(self, particle: Particle, reservoir: Mixture, rng: np.random.Generator) -> None:
        """Prepare a chain for its burn-in, in place."""

    def mover(self, n_terms: int, n_stimuli: int) -> Move:
        """What redraws, in place, all that is drawn given the counts alone."""


class ParticleFilter:
    def __init__(
        self, rules: Rules, n_particles: int, reservoir_size: int, seed: int | None
    ) -> None:
        self.rules, self.reservoir_size = rules, reservoir_size
        # A stream for each purpose, so that it does not matter how the stimuli are cut into calls.
        self._drawing, self._keeping, self._moving = np.random.default_rng(seed).spawn(3)
        nothing = np.empty(0, np.int32)
        self.reservoir = Stimuli([], [], nothing, Ragged.of_lengths(nothing, nothing))
        empty = np.zeros((0, 0), np.int32)
        self.particles = [
            Particle(empty, empty, empty, rules.no_groups(self._moving), nothing.astype(np.uint32))
            for _ in range(n_particles)
        ]
        self.log_weights = np.zeros(n_particles)
        self.n_stimuli, self._n_words, self._next_pause = 0, 0, 1

    @property
    def weights(self) -> Floats:
        return softmax(self.log_weights)

    def observe(self, stimuli: Stimuli) -> None:
        """Terms and words are known by their names, and new ones join the vocabulary."""
        stimuli, first = self._in_own_vocabulary(stimuli), 0
        with step("Filtering", len(stimuli)) as advance:
            while first < len(stimuli):
                stop = min(len(stimuli), first + self._next_pause - self.n_stimuli)
                self._add(stimuli.take(np.arange(first, stop)))
                if self.n_stimuli == self._next_pause:
                    self._pause()
                advance(stop - first)
                first = stop

    def _in_own_vocabulary(self, stimuli: Stimuli) -> Stimuli:
        old, contexts = self.reservoir, stimuli.contexts
        check_stimuli_indices(stimuli)
        terms, term_ids = _extended(old.terms, stimuli.terms)
        words, word_ids = _extended(old.words, stimuli.words)
        self.reservoir = Stimuli(terms, words, old.term_of_stimulus, old.contexts)
        if len(terms) > len(old.terms):
            self.particles = [
                p._replace(groups=self.rules.with_terms(p.groups, len(terms), self._moving))
                for p in self.particles
            ]
        self._make_room()
        contexts = Ragged(contexts.offsets, word_ids[contexts.values])
        return Stimuli(terms, words, term_ids[stimuli.term_of_stimulus], contexts)

    def _make_room(self) -> None:
        n_groups, width = np.max([self.rules.shape_needed(p.groups) for p in self.particles], 0)
        for place, p in enumerate(self.particles):
            groups = p.groups._replace(
                counts=grown(p.groups.counts, n_groups, width),
                betas=np.append(
                    p.groups.betas, np.full(width - len(p.groups.betas), LEAST_PRIOR, np.float32)
                ),
            )
            self.particles[place] = Particle(
                grown(p.word_counts, len(self.reservoir.words) + 1, width),
                grown(p.totals, 2, width),
                grown(p.term_counts, len(self.reservoir.terms), width),
                groups,
                p.components,
            )

    def _add(self, stimuli: Stimuli) -> None:
        self._n_words += len(stimuli.contexts.values)
        layout, kept = self._layout(stimuli), self._keep(stimuli)
        uniforms = self._drawing.random((len(stimuli), len(self.particles))).T.copy()
        for place, particle in enumerate(self.particles):
            mixture = _in_particle(layout, particle, np.empty(len(stimuli), np.uint32))
            self.log_weights[place] += self.rules.log_normaliser(particle.groups)
            self.log_weights[place] += add_stimuli(mixture, particle.groups, uniforms[place])
            self.log_weights[place] -= self.rules.log_normaliser(particle.groups)
            _count_terms(particle, mixture.terms, mixture.components, 1)
            components = np.append(particle.components, mixture.components)[kept]
            self.particles[place] = particle._replace(components=components)
        self.n_stimuli += len(stimuli)

    def _keep(self, stimuli: Stimuli) -> Ints:
        """Update the reservoir, and say which of its old stimuli and the new ones it now holds."""
        old = self.reservoir
        rows = np.arange(len(old) + len(stimuli))
        kept, late = rows[: self.reservoir_size].copy(), rows[self.reservoir_size :]
        seen = self.n_stimuli + late - len(old) + 1
        slots = (self._keeping.random(len(late)) * seen).astype(int)
        kept[slots[slots < len(kept)]] = late[slots < len(kept)]
        terms = np.append(old.term_of_stimulus, stimuli.term_of_stimulus)
        lengths = np.append(old.contexts.lengths, stimuli.contexts.lengths)
        contexts = Ragged.of_lengths(
            lengths, np.append(old.contexts.values, stimuli.contexts.values)
        )
        self.reservoir = Stimuli(old.terms, old.words, terms, contexts).take(kept)
        return kept

    def _pause(self) -> None:
        n_particles, rng = len(self.particles), self._moving
        self.particles = [deepcopy(self.particles[p]) for p in _ancestors(self.weights, rng)]
        self.log_weights[:], n_chains = 0, len(self.particles)
        reservoir = self._layout(self.reservoir, by_length=True)
        move = self.rules.mover(len(self.reservoir.terms), self.n_stimuli)

        def swept(particle: Particle, term_temperature: float = 1.0) -> Particle:
            _rejuvenate(particle, reservoir, rng)
            move(particle, 1 / term_temperature, rng)
            return particle

        # Weights this uneven say little of the posterior, so the few chains are burnt in anew.
        has_collapsed = n_chains * len(REHEATING_CYCLE) <= n_particles
        for particle in self.particles:
            if has_collapsed:
                self.rules.unsettle(particle, reservoir, rng)
            for temperature in REHEATING_CYCLE if has_collapsed else [1.0]:
                swept(particle, temperature)
        while len(self.particles) < n_particles:
            self.particles.append(swept(deepcopy(self.particles[-n_chains])))
        self.particles.reverse()  # so that the first has come furthest
        self._make_room()
        held = min(self.n_stimuli, max(self.reservoir_size, _LEAST_RESERVOIR))
        self._next_pause += math.ceil(_PAUSE_SHARE * held)

    def _layout(self, stimuli: Stimuli, by_length: bool = False) -> Mixture:
        n_components = self.rules.n_components(self.particles[0].groups)
        anywhere = np.zeros(len(stimuli), np.int32)
        return mixture_of(
            stimuli, anywhere, n_components, self.rules.gamma, self._n_words, by_length
        )


def grown(table: Ints, n_rows: int, width: int) -> Ints:
    """With rows and columns of zeros added, if it is smaller."""
    shape = max(n_rows, len(table)), max(width, table.shape[1])
    if shape == table.shape:
        return table
    larger = padded_zeros(*shape, np.int32)
    larger[: len(table), : table.shape[1]] = table
    return larger


def reassign(particle: Particle, reservoir: Mixture, components: Ints) -> None:
    """Put the reservoir's stimuli, in its own order, in these components."""
    lengths, groups = np.diff(reservoir.offsets), particle.groups
    rows = reservoir.rows[: reservoir.offsets[-1]]
    for own, sign in (particle.components[reservoir.order], -1), (components, 1):
        np.add.at(particle.word_counts.ravel(), rows + np.repeat(own, lengths), np.int32(sign))
        particle.totals[0] += sign * np.bincount(
            np.repeat(own, lengths), minlength=len(groups.betas)
        )
        particle.totals[1] += sign * np.bincount(own, minlength=len(groups.betas))
        np.add.at(groups.counts, (groups.of_term[reservoir.terms], own), sign)
        _count_terms(particle, reservoir.terms, own, sign)
    particle.components[reservoir.order] = components


def _ancestors(weights: Floats, rng: np.random.Generator) -> Ints:
    """As many as the effective sample size, by systematic resampling, in random order."""
    count = round(1 / float(weights @ weights))
    points = (np.arange(count) + rng.random()) / count
    return rng.permutation(np.searchsorted(np.cumsum(weights[:-1]), points, "right"))


def _rejuvenate(particle: Particle, reservoir: Mixture, rng: np.random.Generator) -> None:
    """One sweep over the reservoir, with all other stimuli held where they are."""
    before = particle.components[reservoir.order]
    mixture = _in_particle(reservoir, particle, before.copy())
    resample_components(mixture, particle.groups, 1.0, rng.random(len(before)))
    _count_terms(particle, mixture.terms, before, -1)
    _count_terms(particle, mixture.terms, mixture.components, 1)
    particle.components[reservoir.order] = mixture.components


def _in_particle(layout: Mixture, particle: Particle, components: Ints) -> Mixture:
    return layout._replace(
        components=components,
        word_counts=particle.word_counts.ravel(),
        word_totals=particle.totals[0],
        sizes=particle.totals[1],
    )


def _count_terms(particle: Particle, terms: Ints, components: Ints, sign: int) -> None:
    cells = terms.astype(np.intp) * particle.term_counts.shape[1] + components
    np.add.at(particle.term_counts.ravel(), cells, np.int32(sign))


def _extended(known: list[str], names: list[str]) -> tuple[list[str], Ints]:
    """The known names and then the new, and where each of `names` is among them."""
    position = {name: place for place, name in enumerate(dict.fromkeys([*known, *names]))}
    return list(position), np.array([position[name] for name in names], np.int32)
