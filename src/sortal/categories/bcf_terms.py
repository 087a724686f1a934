"""BCF's second step: each term draws its category, given its stimuli's feature types."""

import math
from typing import NamedTuple

import numpy as np
from scipy.special import gammaln

from sortal.categories.mixture_sweep import Groups
from sortal.evidence.arrays import Floats, Ints
from sortal.jit import kernel

_NEGLIGIBLE = -40  # the log of a share that float64 cannot add to 1
_SHORTEST_TABLE, _LONGEST_TABLE = 64, 2**16


class LogGamma(NamedTuple):
    """log Γ(n + prior) for each of some priors, with a table for the smaller counts n."""

    priors: Floats
    table: Floats

    @classmethod
    def of(cls, priors: Floats | float, largest: int) -> "LogGamma":
        priors = np.array(priors, np.float64, ndmin=1)
        counts = np.arange(np.clip(largest + 1, _SHORTEST_TABLE, _LONGEST_TABLE))
        return cls(priors, gammaln(priors[:, None] + counts))


class LogTables(NamedTuple):
    size: Floats  # by a category's number of terms, the log of its prior weight
    cell: LogGamma  # for β, or for each β_g
    total: LogGamma  # for Σβ
    is_restaurant: bool = False  # whether all empty categories stand for one new one

    @classmethod
    def of(
        cls, alpha: float, beta: float, n_types: int, n_terms: int, n_stimuli: int
    ) -> "LogTables":
        size = np.log(np.arange(n_terms) + alpha)
        return cls(size, LogGamma.of(beta, n_stimuli), LogGamma.of(beta * n_types, n_stimuli))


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
    tallies = _Tallies(sizes, by_category.sum(axis=1), counts, np.empty(counts.shape))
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
    logs, choices = np.empty(len(sizes)), np.empty(len(sizes), np.uint32)
    for g in range(len(counts)):
        for k in range(len(sizes)):
            log_cells[g, k] = _log_gamma(tables.cell, g, counts[g, k])
    for place in range(len(free)):
        term = free[place]
        own = term_counts[term]
        mentions = _tally(tallies, tables, own, np.int64(category_of_term[term]), np.int64(-1))
        n_open, has_new = 0, False
        for k in range(len(sizes)):
            if sizes[k] or not (tables.is_restaurant and has_new):
                has_new |= sizes[k] == 0
                choices[n_open] = k
                logs[n_open] = (
                    tables.size[sizes[k]]
                    + _log_gamma(tables.total, np.int64(0), totals[k])
                    - _log_gamma(tables.total, np.int64(0), totals[k] + mentions)
                )
                n_open += 1
        for g in range(len(own)):
            if own[g]:
                joining = np.uint32(own[g])
                for choice in range(n_open):
                    joined = counts[g, choices[choice]] + joining
                    logs[choice] += (
                        _log_gamma(tables.cell, g, joined) - log_cells[g, choices[choice]]
                    )
        new = np.int64(choices[_draw_from_logs(logs[:n_open], power, uniforms[place])])
        _tally(tallies, tables, own, new, np.int64(1))
        category_of_term[term] = new


@kernel(_nrt=False)
def _tally(
    tallies: _Tallies, tables: LogTables, own: Ints, k: int | np.int64, sign: np.int64
) -> int:
    """Add a term's counts to a category, or take them out. Returns the term's mentions."""
    mentions = 0
    for g in range(len(own)):
        if own[g]:
            tallies.counts[g, k] += sign * own[g]
            tallies.log_cells[g, k] = _log_gamma(tables.cell, g, tallies.counts[g, k])
            mentions += own[g]
    tallies.sizes[k] += sign
    tallies.totals[k] += sign * mentions
    return mentions


@kernel(_nrt=False, forceinline=True)
def _log_gamma(function: LogGamma, g: int | np.int64, n: int | np.uint32) -> float:
    """For the prior of type g, or the only one. Past the table it is Stirling's series."""
    row = np.uint32(min(int(g), len(function.priors) - 1))
    if n < function.table.shape[1]:
        return function.table[row, np.uint32(n)]
    x = n + function.priors[row]
    return (x - 0.5) * math.log(x) - x + 0.5 * math.log(2 * math.pi) + 1 / (12 * x)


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
