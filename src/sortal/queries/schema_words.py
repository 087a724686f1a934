"""A schema's kinds and rules in words, for its table, its sketch and the audit's reasons."""

from collections.abc import Callable, Iterable
from functools import cache, cached_property

import numpy as np

from sortal.evidence.observations import INVERSE
from sortal.schema import value_rules as rules
from sortal.schema.kinds import group_names
from sortal.schema.literals import DATE, ENTITY, NUMBER, TEXT, Values
from sortal.schema.schema import Schema
from sortal.schema.strength import Strength
from sortal.wording import listed

_FAMILIES = {
    ENTITY: ("an entity", "entities"),
    NUMBER: ("a number", "numbers"),
    TEXT: ("text", "text"),
    DATE: ("a date", "dates"),
}
_USUAL_KINDS, _EXAMPLES = 3, 2


class SchemaWords:
    def __init__(self, schema: Schema, display: Callable[[str], str]) -> None:
        self._schema, self._display = schema, cache(display)

    def kind(self, kind: int) -> str:
        return self._kind_names[kind]

    def members(self, kind: int) -> str:
        """A plural noun phrase."""
        is_class = kind < len(self._schema.graph.types)
        return f"things of type {self.kind(kind)}" if is_class else self.kind(kind)

    def predicates(self, predicates: Iterable[int]) -> str:
        names = (self._display(self._schema.predicates[each]) for each in predicates)
        inward = "an incoming {}".format
        return listed(
            [inward(n.removesuffix(INVERSE)) if n.endswith(INVERSE) else n for n in names], "and"
        )

    def family(self, values: Values, family: int, plural: bool = False) -> str:
        name = self._display(values.family_name(family))
        other = "tagged text" if name.endswith("langString") else f"of datatype {name}"
        return _FAMILIES[family][plural] if family in _FAMILIES else other

    def rule(self, rule: rules.ValueRule, slot: int) -> str:
        """Words that follow "all 974"."""
        values = self._schema.statements.values
        match rule:
            case rules.Datatypes():
                families = values.families[rule.usual(slot)]
                return (
                    f"values are {listed([self.family(values, each, True) for each in families])}"
                )
            case rules.WholeNumbers():
                return "numbers are whole"
            case rules.NoNegatives():
                return "numbers are 0 or more"
            case rules.TailKinds():
                return f"values are {self.tail_kinds(slot)}"
            case rules.DescribedTails():
                return "values are described, or named more than once"
            case rules.Ranges():
                return f"values lie from {self.range(slot)}"
            case rules.OwnValues():
                return "values are not borrowed from another relation"
            case rules.OneName():
                return f"values are {self._display(self._written(rule.usual(slot)[0]))}"
            case rules.NoEmptyTexts():
                return "values have some text"
            case rules.Shapes():
                return f"values look like {listed(rule.shapes(slot))}"
        assert isinstance(rule, rules.SetRule)
        return f"values are {listed(self.set_members(rule, slot))}"

    def tail_kinds(self, slot: int) -> str:
        rule = self._schema.rule(rules.TailKinds)
        if not rule.is_stated[slot]:
            tails = [self._schema.entities[tail] for tail in rule.commonest(slot, _EXAMPLES)]
            return f"entity, such as {listed([*map(self._display, tails)])}" * bool(tails)
        names = [self.kind(kind) for kind in rule.usual(slot)]
        is_open = not rule.holds(slot) and rule.strength.exceptions[slot]
        return listed([*names[:_USUAL_KINDS], "others"] if is_open and names else names)

    def range(self, slot: int) -> str:
        return " to ".join(map(self._written, self._schema.rule(rules.Ranges).extremes[slot]))

    def set_members(self, rule: rules.SetRule, slot: int) -> list[str]:
        rows, values = rule.usual(slot), self._schema.statements.values
        if isinstance(rule, rules.ListedNumbers):
            return [self._written(row) for row in rows[np.argsort(values.numbers[rows])]]
        return [f'"{self._written(row)}"' for row in rows]

    def _written(self, row: int) -> str:
        triples = self._schema.triples
        value = triples.value_of_row[row]
        return (
            triples.values[value] if value >= 0 else self._schema.entities[triples.tail_of_row[row]]
        )

    def usual_kinds(self, predicate: int) -> str:
        return listed([self.kind(kind) for kind in self._schema.homes(predicate)[:_USUAL_KINDS]])

    @cached_property
    def _kind_names(self) -> list[str]:
        schema, classes = self._schema, self._schema.graph.types
        learnt = schema.kinds.members[:, len(classes) : -1]
        if not classes and learnt.shape[1] == 1:
            return ["things"] * 2
        predicates = list(map(self._display, schema.predicates))
        names = group_names(
            learnt, schema.has, predicates, lambda at: self._display(schema.entities[at])
        )
        return [*map(self._display, classes), *names, "things"]


def so_many(strength: Strength, rule: int) -> str:
    """How many keep to a rule: "all 974", or "973 of 974"."""
    support, exceptions = int(strength.support[rule]), int(strength.exceptions[rule])
    return f"{support - exceptions:,} of {support:,}" if exceptions else f"all {support:,}"
