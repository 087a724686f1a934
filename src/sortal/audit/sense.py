"""The check `sense`: whether each end of a row is like the others that have its predicate."""

from collections.abc import Iterator
from functools import cache, cached_property

import numpy as np
from scipy.optimize import brentq
from scipy.sparse import csc_array

from sortal.audit.batch import Batch
from sortal.audit.entity_features import EntityFeatures
from sortal.audit.findings import Check, Finding, plausibilities
from sortal.audit.sense_scores import score
from sortal.audit.usage import Usage, plain_lifts
from sortal.evidence.arrays import Floats, Ints
from sortal.evidence.observations import INVERSE
from sortal.queries.phrasing import Phrasing
from sortal.schema.strength import SLIP
from sortal.wording import counted

FALSE_DISCOVERY_RATE = 0.1
_LEAST_SHARE = 1e-10
_LOOSE = 5  # no use of a predicate as loose as this, such as seeAlso, is more than doubtful
_EXAMPLES = 2


class Sense:
    """For each row: `log_lifts`, or NaN if it cannot be judged, and its more suspect end."""

    def __init__(self, usage: Usage, batch: Batch) -> None:
        self._batch, self._entities = batch, EntityFeatures.of(usage, batch)
        self._cells = _judgeable_cells(self._entities)
        self._scores = score(self._entities, self._cells)
        score_of_cell = np.full(len(self._entities.counted) + 1, -1, np.int32)
        score_of_cell[self._cells] = np.arange(len(self._cells))
        ends = score_of_cell[self._entities.cell_of_end]
        heads, tails = np.append(self._scores.log_lifts, np.float32(np.inf))[ends]
        judged_ends = np.array([np.nan, 0, np.log(2)], np.float32)[(ends >= 0).sum(axis=0)]
        # The evidence against a row, 1 / lift, is the mean of that against its judged ends.
        self.log_lifts = judged_ends - np.logaddexp(-heads, -tails)
        self.at_tail = tails < heads
        self._worse = np.where(self.at_tail, ends[1], ends[0])

    def findings(self, say: Phrasing) -> Iterator[Finding]:
        """Nonsense needs a low local false discovery rate, at the share of slips in the table.

        The more rows, the more right ones look odd by chance; in a clean table that share is 0.
        """
        rows, reasons = self._batch.rows, _Reasons(self._entities.usage, say)
        share = wrong_share(self.log_lifts[~np.isnan(self.log_lifts)])
        odd = np.flatnonzero(self.log_lifts < np.log(SLIP))
        is_doubtful = plausibilities(self.log_lifts[odd], share) > FALSE_DISCOVERY_RATE
        for row, tail, doubtful in zip(
            odd.tolist(), rows.tail_texts(odd), is_doubtful, strict=True
        ):
            scored, at_tail = self._worse[row], bool(self.at_tail[row])
            ends = rows.objects[rows.head_of_row[row]], tail if rows.tail_of_row[row] >= 0 else None
            entity, other = (tail, ends[0]) if at_tail else ends
            predicate = self._entities.features.values[self._cells[scored]]
            witness, left_out = self._scores.witnesses[scored], self._scores.both_counted[scored]
            relation = say.name(rows.relations[rows.relation_of_row[row]])
            yield Finding(
                row,
                Check.SENSE,
                float(np.exp(self.log_lifts[row])),
                f"{relation} has an unlikely {'tail' if at_tail else 'head'}",
                reasons.of(entity, predicate, other, witness, left_out),
                at_tail=at_tail,
                is_doubtful=doubtful or self._entities.usage.looseness[predicate] >= _LOOSE,
            )


def wrong_share(log_lifts: Floats) -> float:
    """The likeliest share of slips, up to `SLIP`.

    The lifts allow no more than that for an object's other rows, so at a higher share both of two
    rows that clash would be condemned.
    """
    rounded_logs, rows = np.unique(np.clip(log_lifts, -50, 50).round(2), return_counts=True)
    lifts = np.exp(rounded_logs, dtype=float)

    def slope(share: float) -> float:
        return rows @ ((1 - lifts) / (share + (1 - share) * lifts))

    if slope(_LEAST_SHARE) <= 0:
        return 0.0
    return SLIP if slope(SLIP) >= 0 else brentq(slope, _LEAST_SHARE, SLIP)


def _judgeable_cells(entities: EntityFeatures) -> Ints:
    """The cells at a row's end, where something else is known of both object and predicate."""
    features, users = entities.features, entities.usage.users
    at_an_end = np.zeros(len(features.values) + 1, bool)
    at_an_end[entities.cell_of_end] = True
    has_others = np.repeat(features.lengths > 1, features.lengths)
    is_known = users[features.values] > entities.counted
    return np.flatnonzero(at_an_end[:-1] & ((has_others & is_known) | (entities.repeats > 1)))


class _Reasons:
    def __init__(self, usage: Usage, say: Phrasing) -> None:
        self._usage, self._say = usage, say
        self._usual_types, self._usual_users = cache(self._find_types), cache(self._find_users)

    def of(self, entity: str, predicate: int, other: str | None, witness: int, own: int) -> str:
        """`own` is 1 if the counts include the entity."""
        usage, say = self._usage, self._say
        claim = f"{say.name(entity)} {say(usage.names[predicate], other)}"
        if witness < 0 or usage.users[witness] <= own:
            return f"{claim}, which does not fit its other rows.{self._usual(predicate, entity)}"
        both = int(usage.cooccurrence.others[own, predicate, usage.witness_of[witness]])
        name = usage.names[witness]
        fact = f"is of type {say.name(name)}" if witness >= usage.first_type else f"{say(name)} too"
        return (
            f"{claim}, but {fact}. Of {counted(usage.users[witness] - own, 'other')} like that, "
            f"{f'{both:,}' if both else 'none'} {'do' if both > 1 else 'does'} both."
        ) + self._usual(predicate, entity)

    def _usual(self, predicate: int, accused: str) -> str:
        """The kinds that a predicate belongs to, named by their types or else by examples."""
        name = self._usage.names[predicate]
        end = "tails" if name.endswith(INVERSE) else "heads"
        lead = f" The usual {end} of {self._say.name(name.removesuffix(INVERSE))}"
        if types := self._usual_types(predicate):
            return f"{lead} are of type {' or '.join(map(self._say.name, types))}."
        examples = [user for user in self._usual_users(predicate) if user != accused][:_EXAMPLES]
        return f"{lead} are like {' and '.join(map(self._say.name, examples))}." * bool(examples)

    def _find_types(self, predicate: int) -> list[str]:
        usage, tally = self._usage, self._usage.cooccurrence
        observed = tally.observed[predicate]
        merit = observed * np.log(plain_lifts(observed, tally.expected[predicate]))
        merit[usage.witnesses < usage.first_type] = 0
        best = np.argsort(-merit, kind="stable")[:_EXAMPLES]
        best = best[merit[best] > max(merit.max() / 5, 0)]
        return [usage.names[feature] for feature in usage.witnesses[best]]

    def _find_users(self, predicate: int) -> list[str]:
        """Its most frequent users, and of those the ones whose other predicates best go with it."""
        usage, columns = self._usage, self._columns
        span = slice(*columns.indptr[predicate : predicate + 2])
        users = columns.indices[span]
        theirs = usage.features[users][:, usage.witnesses]
        fits = theirs @ np.log(usage.cooccurrence.lifts[1, predicate])
        best = np.lexsort((-fits, -columns.data[span]))[: _EXAMPLES + 1]
        return [usage.part.counts.objects[user] for user in users[best]]

    @cached_property
    def _columns(self) -> csc_array:
        return self._usage.part.counts.matrix().tocsc()
