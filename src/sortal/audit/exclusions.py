"""Pairs of predicates that nothing has together, for the shapes of a graph with no classes."""

from typing import NamedTuple

import numpy as np

from sortal.audit.entity_features import EntityFeatures
from sortal.audit.sense_scores import score
from sortal.audit.usage import Usage
from sortal.evidence.arrays import Floats, indicator
from sortal.schema.strength import WEAK

FEWEST_EXPECTED = 3
MOST_SENSIBLE = 1 / 3  # the share of its exceptions that may look right
SENSIBLE_LIFT = 0.03


class Exclusion(NamedTuple):
    """Of the `support` things with the predicate `target`, only `exceptions` have `excluded`."""

    target: int
    excluded: int
    support: int
    exceptions: int


def exclusions(usage: Usage) -> list[Exclusion]:
    tally, first_type = usage.cooccurrence, usage.first_type
    # One exception is left out, as it is when the audit judges that row.
    lifts = tally.lifts[1, :first_type] * usage.looseness[:, None]
    is_telling = tally.expected[:first_type] >= FEWEST_EXPECTED
    is_kept = _sensible_exceptions(usage) <= MOST_SENSIBLE * tally.observed[:first_type]
    holds = np.zeros(tally.observed.shape, bool)
    holds[:first_type] = is_telling & is_kept & (lifts <= WEAK)
    holds[:, usage.witnesses >= first_type] = False
    rules = set()
    for predicate, column in np.argwhere(holds).tolist():
        # A validator visits every target, so the rarer is quicker.
        pair = int(usage.witnesses[column]), predicate
        target, excluded = sorted(pair, key=lambda each: (usage.users[each], each))
        exceptions = int(tally.observed[predicate, column])
        rules.add(Exclusion(target, excluded, int(usage.users[target]), exceptions))
    return sorted(rules)


def _sensible_exceptions(usage: Usage) -> Floats:
    """Predicates by witnesses: the objects that have both, where the audit doubts neither."""
    entities = EntityFeatures.of_model(usage)
    features = entities.features
    has_others = np.repeat(features.lengths > 1, features.lengths)
    cells = np.flatnonzero(has_others & (features.values < usage.first_type))
    odd = cells[score(entities, cells).log_lifts < np.log(SENSIBLE_LIFT)]
    all_features = usage.features
    sound = all_features - indicator(
        entities.objects_of(odd), features.values[odd], all_features.shape
    )
    return (sound[:, : usage.first_type].T @ sound[:, usage.witnesses]).toarray()
