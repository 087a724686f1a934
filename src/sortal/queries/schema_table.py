"""The schema as a table: for each kind, a row for each relation and for each class it goes with."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd

from sortal.errors import InputError
from sortal.model.parts import Parts
from sortal.model.triples import has_schema
from sortal.queries.display import DisplayNames
from sortal.queries.schema_words import SchemaWords
from sortal.schema import value_rules as rules
from sortal.schema.literals import ENTITY, NUMBER, TEXT
from sortal.schema.schema import Schema
from sortal.schema.strength import FIRM, Strength
from sortal.wording import MOST_LISTED, local_name

_Rule = tuple[Strength, int]


class _Row(NamedTuple):
    kind: str
    relation: str
    values: str
    least: int
    most: int | None
    support: int
    exceptions: int
    members: int
    strength: str
    kind_name: str  # whole, as the graph has it; empty for a learnt kind
    relation_name: str


def schema_table(model: Parts) -> pd.DataFrame:
    if not has_schema(model):
        raise InputError(
            "This model has no schema, which needs triples, a wide sheet or types. "
            "Learn one from those with `sortal learn-pairs`."
        )
    table = pd.DataFrame(
        _Outline(Schema.of(model), DisplayNames.of(model)).rows(), columns=_Row._fields
    )
    return table.astype({"most": "Int64"})


class _Outline:
    def __init__(self, schema: Schema, display: DisplayNames) -> None:
        self._schema, self._display, self._words = schema, display, SchemaWords(schema, display)

    def rows(self) -> Iterator[_Row]:
        """The largest kind first, and in it the commonest relation."""
        schema, sizes = self._schema, self._schema.kinds.sizes[:-1]
        for kind in np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes)]:
            whole = schema.graph.types[kind] if kind < len(schema.graph.types) else ""
            if whole.startswith(schema.RESERVED):
                continue
            for relation, values, least, most, support, stated in [
                *self._relations(kind),
                *self._classes(kind),
            ]:
                firmness = [strength.holds(rule, FIRM) for strength, rule in stated]
                yield _Row(
                    self._words.kind(kind),
                    self._display(relation),
                    values,
                    least,
                    most,
                    support,
                    sum(int(strength.exceptions[rule]) for strength, rule in stated),
                    sizes[kind],
                    "none" if not stated else "firm" if all(firmness) else "weak",
                    whole,
                    relation,
                )

    def _relations(self, kind: int) -> Iterator[tuple[str, str, int, int | None, int, list[_Rule]]]:
        schema, (most, limited) = self._schema, self._schema.most
        for slot in schema.usual_slots(kind):
            values, used = self._values(slot)
            stated = [(rule.strength, slot) for rule in used if rule.holds(slot)]
            stated += [(each, slot) for each in (schema.required, limited) if each.holds(slot)]
            yield (
                schema.predicates[schema.slot_relations[slot]],
                values,
                schema.least(slot),
                most[slot] if limited.holds(slot) else None,
                schema.slot_users[slot],
                stated,
            )

    def _classes(self, kind: int) -> Iterator[tuple[str, str, int, int | None, int, list[_Rule]]]:
        schema = self._schema
        if kind >= len(schema.graph.types):
            return
        relation = (schema.graph.type_relations or ["type"])[0]
        for other in schema.companions(kind):
            rule = schema.implied.get((kind, other))
            both = int(schema.together[kind, other])
            yield (
                relation,
                self._words.kind(other),
                int(bool(rule)),
                None,
                both,
                [rule] if rule else [],
            )

    def _values(self, slot: int) -> tuple[str, list[rules.ValueRule]]:
        """In words, with the rules that the words stand for."""
        schema, words = self._schema, self._words
        values = schema.statements.values
        used: list[rules.ValueRule] = [schema.rule(rules.Datatypes)]

        def holds(sort: type[rules.ValueRule]) -> bool:
            rule = schema.rule(sort)
            is_short = not isinstance(rule, rules.SetRule) or len(rule.usual(slot)) <= MOST_LISTED
            used.extend([rule] * (found := is_short and rule.holds(slot)))
            return found

        def of_family(family: int) -> str:
            if family == ENTITY:
                holds(rules.TailKinds)
                return words.tail_kinds(slot) or "entity"
            name = local_name(values.family_name(family)).replace("langString", "tagged text")
            listing = rules.ListedNumbers if family == NUMBER else rules.ListedTexts
            if family in (NUMBER, TEXT) and holds(listing):
                return "one of " + ", ".join(words.set_members(schema.rule(listing), slot))
            ends = values.numbers[schema.rule(rules.Ranges).extremes[slot]]
            if family == NUMBER and not (ends % 1).any() and holds(rules.WholeNumbers):
                name = "whole number"
            if family == TEXT:
                sort = next(filter(holds, (rules.Shapes, rules.LooseShapes)), None)
                return f"text like {', '.join(schema.rule(sort).shapes(slot))}" if sort else name
            return f"{name}, {words.range(slot)}" if holds(rules.Ranges) else name

        families = values.families[schema.rule(rules.Datatypes).usual(slot)]
        return "; or ".join(map(of_family, families)), used
