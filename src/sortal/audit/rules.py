"""Rules that the graph keeps to: things with one feature do not have some predicate."""

from typing import NamedTuple

import numpy as np

from sortal.audit.knowledge import Knowledge
from sortal.audit.profiles import Profiles
from sortal.audit.scores import score
from sortal.evidence.arrays import Floats, indicator

HIGHEST_LIFT = 0.05  # of the uses that are not slips, for a rule to be stated
FEWEST_EXPECTED = 3
MOST_SENSIBLE = 1 / 3  # the share of its exceptions that may look right
SENSIBLE_LIFT = 0.03
TYPED_SHARE = 0.9  # where so many objects have a type, the rules for types are enough


class Rule(NamedTuple):
    """Of the `support` things that have the feature `target`, only `exceptions` have `excluded`."""

    target: int
    excluded: int
    support: int
    exceptions: int


def exclusion_rules(knowledge: Knowledge) -> list[Rule]:
    """Each type's rules and, where types are lacking, one for each pair of clashing predicates."""
    tally, first_type = knowledge.company, knowledge.first_type
    # One exception is left out, as it is when the audit judges that row.
    lifts = tally.lifts[1, :first_type] * knowledge.looseness[:, None]
    is_telling = tally.expected[:first_type] >= FEWEST_EXPECTED
    is_kept = _sensible_exceptions(knowledge) <= MOST_SENSIBLE * tally.observed[:first_type]
    holds = np.zeros(tally.observed.shape, bool)
    holds[:first_type] = is_telling & is_kept & (lifts <= HIGHEST_LIFT)
    if _is_typed(knowledge):
        holds[:, knowledge.witnesses < first_type] = False
    rules = set()
    for predicate, column in np.argwhere(holds).tolist():
        target, excluded = int(knowledge.witnesses[column]), predicate
        if target < first_type:  # a validator visits every target, so the rarer is quicker
            target, excluded = sorted([target, excluded], key=lambda f: (knowledge.users[f], f))
        exceptions = int(tally.observed[predicate, column])
        rules.add(Rule(target, excluded, int(knowledge.users[target]), exceptions))
    return sorted(rules)


def _is_typed(knowledge: Knowledge) -> bool:
    has_rows = knowledge.part.counts.seen.lengths > 0
    has_type = np.diff(knowledge.features.indptr) > knowledge.part.counts.seen.lengths
    return bool(has_type.sum() >= TYPED_SHARE * has_rows.sum())


def _sensible_exceptions(knowledge: Knowledge) -> Floats:
    """Predicates by witnesses: the objects that have both, where the audit doubts neither."""
    profiles = Profiles.of_model(knowledge)
    features = profiles.features
    has_company = np.repeat(features.lengths > 1, features.lengths)
    cells = np.flatnonzero(has_company & (features.values < knowledge.first_type))
    odd = cells[score(profiles, cells).log_lifts < np.log(SENSIBLE_LIFT)]
    all_features = knowledge.features
    sound = all_features - indicator(
        profiles.objects_of(odd), features.values[odd], all_features.shape
    )
    return (sound[:, : knowledge.first_type].T @ sound[:, knowledge.witnesses]).toarray()
