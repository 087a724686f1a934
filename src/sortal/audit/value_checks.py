"""Checks of a row's tail or value against the schema's rules."""

from bisect import bisect_left
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache

import numpy as np

from sortal.audit.batch import Batch, nearest
from sortal.audit.entity_checks import EntityChecks
from sortal.audit.findings import Check, Finding
from sortal.evidence.arrays import Bools, Ints, best_in_groups
from sortal.queries.schema_words import SchemaWords, so_many
from sortal.schema import value_rules as rules
from sortal.schema.literals import Values
from sortal.schema.strength import PRECEDENTS, WEAK

_CHECKS: dict[type[rules.ValueRule], Check] = {
    rules.Datatypes: Check.DATATYPE,
    rules.WholeNumbers: Check.DATATYPE,
    rules.TailKinds: Check.TAIL_KIND,
    rules.DescribedTails: Check.UNDESCRIBED,
    rules.NoNegatives: Check.OUT_OF_RANGE,
    rules.Ranges: Check.OUT_OF_RANGE,
    rules.OwnValues: Check.MISPLACED_VALUE,
    rules.ListedTexts: Check.UNLISTED_VALUE,
    rules.ListedNumbers: Check.UNLISTED_VALUE,
    rules.OneName: Check.UNLISTED_VALUE,
    rules.NoEmptyTexts: Check.VALUE_PATTERN,
    rules.Shapes: Check.VALUE_PATTERN,
    rules.LooseShapes: Check.VALUE_PATTERN,
}
# These may hold by chance, so breaking them is only unsure.
_MAY_BE_CHANCE = (rules.ListedNumbers, rules.OneName, rules.OwnValues)
_NEIGHBOURS = 10  # on each side, in the order of the names: where a misspelt entity is looked for
_MOST_SUGGESTED = 1000
_LONGEST_QUOTE = 60


class ValueChecks:
    """`is_checked` marks the rows that are literals or cells, and that some rule was about."""

    def __init__(self, batch: Batch, entities: EntityChecks, words: SchemaWords) -> None:
        self._batch, self._entities, self._words = batch, entities, words
        self._schema = schema = batch.schema
        triples, learnt = batch.triples, schema.statements
        rows, slots = schema.expanded(
            entities.members, triples.head_of_row, triples.relation_of_row
        )
        classes = entities.classes.copy()  # a tail is not held to a kind that its rows suggest
        classes.resize(len(batch.entities), schema.kinds.anything)
        self._statements = replace(
            learnt,
            values=Values.of(triples, batch.entities, batch.is_described, self._usual_families()),
            kinds=classes,
            is_described=batch.is_described,
            learnt_mentions=np.pad(
                learnt.learnt_mentions, (0, len(batch.entities) - len(schema.entities))
            ),
            rows=rows,
            slots=slots,
            is_learnt=batch.is_learnt[rows],
        )
        self.is_checked: Bools = np.zeros(len(triples), bool)
        self.is_checked[rows] = triples.value_of_row[rows] >= 0
        self._nearest_entity = cache(self._find_nearest_entity)

    def _usual_families(self) -> Ints:
        schema = self._schema
        usual, datatypes = np.full(len(schema.predicates) + 1, -1), schema.rule(rules.Datatypes)
        for slot in np.flatnonzero(schema.slot_kinds == schema.kinds.anything).tolist():
            for row in datatypes.usual(slot)[:1]:
                usual[schema.slot_relations[slot]] = schema.statements.values.families[row]
        return usual[self._batch.triples.relation_of_row]

    def _rule(self, sort: type[rules.ValueRule]) -> rules.ValueRule:
        schema = self._schema
        if sort is not rules.DescribedTails:
            return schema.rule(sort)
        # A learnt tail that the audited rows describe is no exception.
        return sort(
            replace(schema.statements, is_described=self._batch.is_described),
            len(schema.slot_users),
        )

    def findings(self) -> Iterator[Finding]:
        statements, schema = self._statements, self._schema
        for sort, check in _CHECKS.items():
            rule = self._rule(sort)
            uses, breaks = rule.test(statements)
            rows, slots = statements.rows[uses], statements.slots[uses]
            is_general = schema.slot_kinds[slots] == schema.kinds.anything
            # What is usual for its own kind is right, even if it is rare among all things.
            is_usual = np.zeros(len(statements.triples), bool)
            is_usual[rows[~is_general & ~breaks]] = True
            broken = np.flatnonzero(breaks & ~(is_general & is_usual[rows]) & rule.is_stated[slots])
            rows, slots = rows[broken], slots[broken]
            doubts = (
                self._entities.doubts[statements.triples.head_of_row[rows]] * ~is_general[broken]
            )
            rates = rule.strength.rates(slots, statements.is_learnt[uses[broken]]) + doubts
            in_words = cache(self._rule_in_words(rule))
            for best in best_in_groups(rows, -rates, 1):
                if rates[best] < WEAK:
                    row, slot = rows[best], slots[best]
                    fault, what, suggestion = self._fault(rule, row, slot)
                    relation = self._words.predicates([schema.slot_relations[slot]])
                    head = self._batch.display(
                        self._batch.entities[statements.triples.head_of_row[row]]
                    )
                    yield Finding(
                        row,
                        check,
                        rates[best],
                        f"{relation} {fault}",
                        f"The {relation} of {head} is {self._tail(row)}{what}. " + in_words(slot),
                        suggestion,
                        at_tail=check in (Check.TAIL_KIND, Check.UNDESCRIBED),
                        is_doubtful=sort in _MAY_BE_CHANCE
                        or (self._batch.is_learnt[row] and self._may_be_true(rule, row, slot)),
                    )

    def _may_be_true(self, rule: rules.ValueRule, row: int, slot: int) -> bool:
        """Whether a learnt row that breaks the rule may be merely rare, as the largest lake is."""
        if isinstance(rule, rules.TailKinds):
            kinds = self._statements.kinds[[self._statements.triples.tail_of_row[row]]].indices
            return rule.tails_like(slot, kinds) > PRECEDENTS
        return not isinstance(rule, rules.Datatypes)

    def _rule_in_words(self, rule: rules.ValueRule) -> Callable[[int], str]:
        def in_words(slot: int) -> str:
            kind, share = self._schema.slot_kinds[slot], so_many(rule.strength, slot)
            scope = (
                "In the model"
                if self._words.kind(kind) == self._words.kind(self._schema.kinds.anything)
                else f"For {self._words.kind(kind)}"
            )
            return f"{scope}, {share} {self._words.rule(rule, slot)}."

        return in_words

    def _fault(self, rule: rules.ValueRule, row: int, slot: int) -> tuple[str, str, str]:
        """What is wrong, in general and with this row's tail, and what may have been meant."""
        triples, words = self._statements.triples, self._words
        tail, value = triples.tail_of_row[row], triples.value_of_row[row]
        match rule:
            case rules.Datatypes():
                found = words.family(self._statements.values, self._statements.values.families[row])
                return f"has a value that is {found}", f", which is {found}", ""
            case rules.WholeNumbers():
                return "has a fraction", "", ""
            case rules.TailKinds():
                kinds = " and ".join(map(words.kind, self._statements.kinds[[tail]].indices))
                return f"ends in {kinds}", f", of type {kinds}", ""
            case rules.DescribedTails():
                meant = self._nearest_entity(tail)
                return (
                    "ends in an entity that is never described",
                    ", which is never described",
                    meant,
                )
            case rules.OwnValues():
                home = rule.home(value, triples.relation_of_row[row])
                name = words.predicates([home])
                return (
                    f"has a value of {name}",
                    f", which is a value of {name}",
                    self._schema.predicates[home],
                )
            case rules.ListedTexts() | rules.ListedNumbers():
                learnt = self._schema.triples
                listed = [learnt.values[v] for v in learnt.value_of_row[rule.usual(slot)] if v >= 0]
                return "has an unlisted value", "", nearest(self._text(row), listed)
            case rules.OneName():
                return "has an unlisted value", "", ""
            case rules.NoEmptyTexts():
                return "is empty", "", ""
            case rules.Shapes():
                return "has a value in another pattern", "", ""
        return "is out of range", "", ""

    def _text(self, row: int) -> str:
        triples = self._statements.triples
        tail = triples.tail_of_row[row]
        return (
            self._batch.entities[tail] if tail >= 0 else triples.values[triples.value_of_row[row]]
        )

    def _tail(self, row: int) -> str:
        values, text = self._statements.values, self._text(row)
        if values.triples.tail_of_row[row] >= 0:
            return self._batch.display(text)
        cut = text[:_LONGEST_QUOTE] + "…" * (len(text) > _LONGEST_QUOTE)
        return f'"{cut}"' if values.is_text[row] else cut

    def _find_nearest_entity(self, entity: int) -> str:
        if self._nearest_entity.cache_info().currsize >= _MOST_SUGGESTED:
            return ""
        schema, name = self._schema, self._batch.entities[entity]
        place = bisect_left(schema.entities, name)
        near = range(max(place - _NEIGHBOURS, 0), min(place + _NEIGHBOURS, len(schema.entities)))
        return nearest(name, [schema.entities[each] for each in near if schema.is_described[each]])


def reversed_findings(
    batch: Batch, entities: EntityChecks, words: SchemaWords, suspects: list[Finding]
) -> Iterator[Finding]:
    """Of the rows with a suspect end, those that would be usual the other way round."""
    schema, triples = batch.schema, batch.triples
    suspects = [finding for finding in suspects if triples.tail_of_row[finding.statement] >= 0]
    rows = np.array([finding.statement for finding in suspects], int)
    heads, relations, tails = (column[rows] for column in triples.columns[:3])

    def are_usual(things: Ints, predicates: Ints) -> Bools:
        places, kinds = entities.members[things][:, :-1].nonzero()
        is_usual = ~schema.is_foreign(kinds, predicates[places])
        return np.bincount(places, is_usual, len(things)) > 0

    inverses = batch.inverse_of[relations]
    is_reversed = are_usual(tails, relations) & are_usual(heads, inverses)
    is_reversed &= ~are_usual(heads, relations) | ~are_usual(tails, inverses)
    for place in np.flatnonzero(is_reversed):
        head, tail = (batch.display(batch.entities[end[place]]) for end in (heads, tails))
        name = words.predicates([relations[place]])
        start, end = words.usual_kinds(relations[place]), words.usual_kinds(inverses[place])
        reason = f'{name} goes from {start} to {end}, so this may be "{tail} {name} {head}".'
        suspect = suspects[place]
        yield suspect._replace(
            is_doubtful=suspect.is_doubtful and suspect.check is Check.SENSE,
            check=Check.REVERSED,
            pattern=f"{name} is reversed",
            reason=reason,
            suggestion="",
        )
