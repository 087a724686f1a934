"""One term's entry, in the terminal."""

from rich.text import Text

from sortal.cli.console import out
from sortal.cli.overview import indented
from sortal.cli.pairs_view import knows_object, show_object
from sortal.cli.tables import shown
from sortal.model.categories import Terms
from sortal.model.entry import Entry, entry_of, find_term
from sortal.model.parts import Parts


def show_entry(model: Parts, name: str) -> None:
    is_object = knows_object(model, name)
    if not model.has(Terms) or is_object and find_term(model, name) is None:
        show_object(model, name)
        return
    entry = entry_of(model, name)
    _show_term(entry)
    if knows_object(model, entry.term):
        out.print()
        show_object(model, entry.term)


def _show_term(entry: Entry) -> None:
    out.print(
        Text.assemble((shown(entry.term), "bold"), (f" ({entry.mentions:,} mentions)", "dim"))
    )
    out.print(shown(f"Category {entry.category}: {entry.label}"))
    out.print(f"Typicality {entry.typicality:.2f}, confidence {entry.confidence:.2f}")
    out.print(shown("Neighbours: " + ", ".join(entry.neighbours)))
    for feature_type, words in entry.features:
        indented(Text(shown(f"{feature_type}: {', '.join(words)}")))
    for before, mention, after, source in entry.examples:
        indented(
            Text.assemble(
                shown(before),
                (shown(mention), "bold"),
                shown(after),
                (f" [{shown(source)}]", "dim"),
            )
        )
