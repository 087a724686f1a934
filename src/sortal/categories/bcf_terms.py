"""BCF's second step: each term draws its category, given its stimuli's feature types."""

import math
from typing import NamedTuple

import numpy as np

from sortal.categories.mixture_sweep import Groups
from sortal.evidence.arrays import Floats, Ints
from sortal.jit import kernel

_NEGLIGIBLE = -40  # the log of a share that float64 cannot add to 1


class LogTables(NamedTuple):
    """Indexed by a count n. The gamma functions are each less their value at n = 0."""

    size: Floats  # log(n + α)
    cell: Floats  # log Γ(n + β)
    total: Floats  # log Γ(n + Gβ)

    @classmethod
    def of(
        cls, alpha: float, beta: float, n_types: int, n_terms: int, n_stimuli: int
    ) -> "LogTables":
        def log_gamma(prior: float) -> Floats:
            return np.concatenate([[0], np.log(np.arange(n_stimuli) + prior).cumsum()])

        size = np.log(np.arange(n_terms) + alpha)
        return cls(size, log_gamma(beta), log_gamma(beta * n_types))


class _Tallies(NamedTuple):
    """The counts with categories along the last axis, where the category step loops."""

    sizes: Ints  # n_k
    totals: Ints  # n_k·
    counts: Ints  # n_kg, by feature type and category
    log_cells: Floats  # log Γ(n_kg + β), likewise


def resample_categories(
    categories: Groups,
    term_counts: Ints,
    free: Ints,
    tables: LogTables,
    power: float,
    uniforms: Floats,
) -> None:
    """Redraw the `free` terms' categories in place, from conditionals raised to `power`."""
    by_category = categories.counts[:, : term_counts.shape[1]]
    counts = np.array(by_category.T, np.uint32, order="C")
    sizes = np.bincount(categories.of_term, minlength=len(by_category))
    tallies = _Tallies(sizes, by_category.sum(axis=1), counts, tables.cell[counts])
    _sweep_terms(categories.of_term, term_counts, free, tallies, tables, power, uniforms)
    by_category[:] = counts.T


@kernel()
def _sweep_terms(
    category_of_term: Ints,
    term_counts: Ints,
    free: Ints,
    tallies: _Tallies,
    tables: LogTables,
    power: float,
    uniforms: Floats,
) -> None:
    """P(k) ∝ (n_k + α) × Γ(n_k· + Gβ) / Γ(n_k· + Gβ + m) × Π_g Γ(n_kg + β + m_g) / Γ(n_kg + β)"""
    sizes, totals, counts, log_cells = tallies
    logs = np.empty(len(sizes))
    for place in range(len(free)):
        term = free[place]
        own = term_counts[term]
        mentions = _tally(tallies, tables, own, np.int64(category_of_term[term]), np.int64(-1))
        for k in range(len(logs)):
            logs[k] = (
                tables.size[sizes[k]] + tables.total[totals[k]] - tables.total[totals[k] + mentions]
            )
        for g in range(len(own)):
            if own[g]:
                joining = np.uint32(own[g])
                for k in range(len(logs)):
                    logs[k] += tables.cell[counts[g, k] + joining] - log_cells[g, k]
        new = _draw_from_logs(logs, power, uniforms[place])
        _tally(tallies, tables, own, new, np.int64(1))
        category_of_term[term] = new


@kernel()
def _tally(
    tallies: _Tallies, tables: LogTables, own: Ints, k: int | np.int64, sign: np.int64
) -> int:
    """Add a term's counts to a category, or take them out. Returns the term's mentions."""
    mentions = 0
    for g in range(len(own)):
        if own[g]:
            tallies.counts[g, k] += sign * own[g]
            tallies.log_cells[g, k] = tables.cell[tallies.counts[g, k]]
            mentions += own[g]
    tallies.sizes[k] += sign
    tallies.totals[k] += sign * mentions
    return mentions


@kernel()
def _draw_from_logs(logs: Floats, power: float, uniform: float) -> int:
    """Draw in proportion to exp(power × logs), which it overwrites with running totals."""
    top, total = -np.inf, 0.0
    for k in range(len(logs)):
        top = max(top, logs[k])
    for k in range(len(logs)):
        log_share = power * (logs[k] - top)
        if log_share > _NEGLIGIBLE:
            total += math.exp(log_share)
        logs[k] = total
    for k in range(len(logs)):
        if logs[k] > uniform * total:
            return k
    return len(logs) - 1
