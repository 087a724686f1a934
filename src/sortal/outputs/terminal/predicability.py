"""Predicability in the terminal: the model at a glance, one object, and one answer."""

from collections.abc import Callable, Iterable

import numpy as np
from rich.text import Text
from rich.tree import Tree as Drawing

from sortal.errors import InputError
from sortal.evidence.arrays import Ints
from sortal.model.parts import Parts
from sortal.model.predicability import Predicability
from sortal.outputs.terminal.console import out, shown
from sortal.predicability.trees import forest_of
from sortal.queries import tree_outline as tree_reading
from sortal.queries.ask import Answer, Asker
from sortal.queries.kind_names import node_names
from sortal.queries.phrasing import Phrasing
from sortal.queries.reasons import similar_objects
from sortal.queries.suggestions import sketch
from sortal.queries.tree_outline import TreeReading

MOST_NODES_DRAWN = 32
MEMBERS = 8
_STYLES = {"sensible": "green", "nonsense": "red", "unsure": "yellow", "unknown": "yellow"}


def describe(model: Parts) -> str:
    return tree_reading.describe(model.part(Predicability))


def show_predicability(model: Parts) -> None:
    out.print("Predicability", style="bold")
    part = model.part(Predicability)
    reading, sizes = TreeReading(part), forest_of(part).span_sizes()
    out.print(tree_reading.describe(part, reading))
    out.print("\nA predicate can be said of the objects at its node and below it.", style="dim")
    drawn, kinds = reading.main_nodes(MOST_NODES_DRAWN), node_names(model)
    say = Phrasing.of(model)
    branches: dict[int, Drawing] = {}
    for node in drawn:
        heading = Text.assemble((f"{node} ", "bold"), (f"[{sizes[node]:,}] ", "dim"))
        heading.append(f"{shown(kinds[node])}: " * bool(kinds[node]), "bold")
        heading += _members(part.counts.predicates, reading.predicates[node], say.briefly, "cyan")
        if len(reading.objects[node]):
            heading += Text("\n") + _members(
                part.counts.objects, reading.objects[node], say.name, ""
            )
        heading.no_wrap, heading.overflow = True, "ellipsis"
        parent = branches.get(part.parents[node])
        branches[node] = parent.add(heading) if parent else Drawing(heading)
    for root in drawn[part.parents[drawn] < 0]:
        if len(reading.tree.trees) > 1:
            out.print(f"\nTree {reading.tree.tree_of_node[root]}", style="bold")
        out.print(branches[root])
    legend = "Each node: its number, [objects spanned] and predicates; then its own objects."
    if hidden := len(part.parents) - len(drawn):
        legend += f" Smaller nodes not drawn: {hidden}. `sortal export MODEL tree` lists them all."
    out.print(legend, style="dim")


def show_object(asker: Asker, name: str) -> None:
    """What was and could be said of an object. An unknown name is an InputError."""
    part, reading, found = asker.part, TreeReading(asker.part), asker.objects.readings(name)
    if not found:
        raise InputError(asker.objects.lacking("object", name))
    item, counts = found[0], part.counts
    outline = sketch(part, item, MEMBERS)
    similar = similar_objects(part, item, np.arange(len(counts.objects)), MEMBERS)

    def said(predicates: Ints) -> list[str]:
        return [asker.say.briefly(counts.predicates[predicate]) for predicate in predicates]

    out.print(f"What can be said of {shown(asker.say.name(counts.objects[item]))}", style="bold")
    listed: list[str] = []  # an adjective may read as a verb does
    for heading, some in zip(("Seen", "Unseen but sensible", "Nonsense"), outline, strict=True):
        new = [phrase for phrase in dict.fromkeys(said(some)) if phrase not in listed]
        _print_list(heading, new)
        listed += new
    _print_list("Similar objects", (asker.say.name(counts.objects[other]) for other in similar))
    for tree, own in enumerate(reading.tree.object_nodes[:, item]):
        steps = [
            f"{node} ({', '.join(said(reading.predicates[node][:2]))})"
            for node in reading.path(own)[1:]
        ]
        _print_list(f"Its nodes in tree {tree}", [" > ".join(steps)])


def show_answer(answer: Answer) -> None:
    for number, reading in enumerate(answer.readings):
        out.print("\n" * bool(number) + shown(reading.headline), style=_STYLES[reading.verdict])
        out.print(shown(reading.reason), soft_wrap=not out.is_terminal)


def _members(names: list[str], members: Ints, say: Callable[[str], str], style: str) -> Text:
    listed = ", ".join(shown(say(names[member])) for member in members[:MEMBERS])
    return Text(listed + ", …" * (len(members) > MEMBERS), style)


def _print_list(heading: str, names: Iterable[str]) -> None:
    if listed := ", ".join(map(shown, names)):
        out.print(Text.assemble((f"{heading}: ", "cyan"), listed))
