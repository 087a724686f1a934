"""One term's entry, in the terminal."""

from rich.text import Text

from sortal.model.categories import Terms
from sortal.model.parts import Parts
from sortal.model.predicability import Predicability
from sortal.outputs.terminal.console import out, shown
from sortal.outputs.terminal.descriptions import feature_lines, quotation, sense_lines
from sortal.outputs.terminal.predicability import show_object
from sortal.outputs.terminal.prose import cited, section, some
from sortal.queries.ask import Asker
from sortal.queries.entry import Entry, FeatureGroup, Link, entry_of
from sortal.queries.features import Quote
from sortal.queries.names import term_positions
from sortal.wording import counted

_NARROWER = 12


def show_entry(model: Parts, name: str) -> None:
    asker = Asker(model) if model.has(Predicability) or not model.has(Terms) else None
    is_term = model.has(Terms) and term_positions(model, [name])[0] >= 0
    if asker and not is_term and (asker.objects.readings(name) or not model.has(Terms)):
        show_object(asker, name)
        return
    entry = entry_of(model, name)
    _show_heading(entry)
    if len(entry.senses) > 1:
        section("Senses", sense_lines(model, entry.senses))
    if entry.senses:
        section(
            "Features, with inherited ones in brackets", feature_lines(entry.senses[0].features)
        )
    _show_evidence(entry)
    if asker and asker.objects.readings(entry.term):
        out.print()
        show_object(asker, entry.term)


def _show_heading(entry: Entry) -> None:
    mentions = f" ({counted(entry.mentions, 'mention')})"
    out.print(Text.assemble((shown(entry.term), "bold"), (mentions, "dim")))
    if entry.kind:
        out.print(shown(f"{entry.kind}."))
    if entry.definition:
        definition = Text.assemble(("Definition: ", "cyan"), shown(entry.definition))
        out.print(cited(definition, entry.definition_source))
    _line("Variants", "; ".join(entry.variants))
    scores = f" (typicality {entry.typicality:.2f}, confidence {entry.confidence:.2f})"
    _line(f"Category {entry.category}", entry.label, scores)
    _line("Group", entry.group)
    if entry.low_confidence:
        rival = entry.second_choice
        _line(
            "Low confidence",
            f"the second choice is category {rival[0]} ({rival[1]})"
            if rival
            else "the evidence is thin",
        )
    _line("Broader", "; ".join(map(_link, entry.broader)))
    _line("Narrower", some(entry.narrower, _NARROWER))
    _line("Neighbours", ", ".join(entry.neighbours))


def _show_evidence(entry: Entry) -> None:
    section("Context words", map(_features, entry.features))
    section(
        "How it differs from its neighbours",
        (
            Text.assemble(
                (shown(f"{neighbour}: "), "cyan"),
                shown(
                    "; ".join(
                        f"{side} {', '.join(words)}"
                        for side, words in (("more", own), ("less", theirs))
                        if words
                    )
                ),
            )
            for neighbour, own, theirs in entry.contrasts
        ),
    )
    section("Examples", (quotation(Quote(*example[:4])) for example in entry.examples))
    section(
        "Evidence for the broader terms", (_stated(link) for link in entry.broader if link.sentence)
    )


def _link(link: Link) -> str:
    confidence = "" if link.confidence is None else f"{link.confidence:.2f}: "
    return f"{link.term} [{confidence}{link.evidence}]"


def _features(group: FeatureGroup) -> Text:
    words = shown(", ".join(group.words))
    if group.feature_type < 0:
        return Text(words)
    return Text.assemble((shown(f"type {group.feature_type} ({group.label}): "), "cyan"), words)


def _stated(link: Link) -> Text:
    return cited(
        Text.assemble((shown(f"{link.term}: "), "cyan"), shown(link.sentence)), link.source
    )


def _line(heading: str, text: str, aside: str = "") -> None:
    if text:
        out.print(Text.assemble((f"{heading}: ", "cyan"), shown(text), (aside, "dim")))
