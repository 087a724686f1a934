"""What an update changed, and what a comparison found, for people to read."""

from collections import defaultdict

from rich.text import Text

from sortal.corrections.categories import Scheme
from sortal.corrections.pairs import pinned_pairs_of
from sortal.evidence.term import former_name
from sortal.model.categories import Categories
from sortal.model.comparison import Changes
from sortal.model.corpus import Corpus
from sortal.model.parts import Parts
from sortal.model.pins import Pins
from sortal.model.predicability import Predicability
from sortal.outputs.terminal.console import err, out, shown
from sortal.outputs.terminal.prose import indented, some
from sortal.wording import counted

_MOST_LINES = 25


def show_update(old: Parts, new: Parts) -> None:
    if new is old:
        out.print("Nothing is new, so the model is unchanged.")
        return
    if new.has(Categories):
        _show_categories(old, new)
    if old.has(Predicability):
        _show_pairs(old.part(Predicability), new.part(Predicability))


def show_comparison(changes: Changes, most: int) -> None:
    out.print("\n".join(changes.notes), end="\n\n")
    for row in changes.changed.head(most).itertuples():
        out.print(shown(f"{row.term} (change {row.change:.2f}, q {row.q:.1g})"), style="bold")
        for name, words, sentence, source in (
            ("lost", row.lost, row.sentence_before, row.source_before),
            ("gained", row.gained, row.sentence_after, row.source_after),
        ):
            indented(Text(shown(f"{name}: {words or 'no word that recurs'}")))
            indented(Text(shown(f"“{sentence}” ({source})"), style="dim"))
        out.print()
    _section("Categories", _category_lines(changes), most)
    moves = [
        f"{row.term}: from {row.category_before} ({row.label_before}) "
        f"to {row.category_after} ({row.label_after})"
        for row in changes.moved[changes.moved["flagged"]].itertuples()
    ]
    _section("Moved, and used differently", moves, most)
    err.print("For all of it, give --table terms, categories or moved, or --out FILE.html.")


def _category_lines(changes: Changes) -> list[str]:
    groups = defaultdict[tuple[str, str], list[str]](list)
    for row in changes.categories.itertuples():
        old = f"{row.category_before} ({row.label_before})"
        new = f"{row.category_after} ({row.label_after})"
        subject, other = (new, old) if row.change in ("merged", "new") else (old, new)
        groups[row.change, subject].append(other)
    wording = {
        "split": "{} split into {}",
        "merged": "{} merges {}",
        "new": "{} is new",
        "gone": "{} is gone",
    }
    return [
        sentence.format(subject, " and ".join(others))
        for kind, sentence in wording.items()
        for (change, subject), others in groups.items()
        if change == kind
    ]


def _section(heading: str, lines: list[str], most: int = _MOST_LINES) -> None:
    if lines:
        out.print(heading, style="bold")
        more = [f"and {len(lines) - most:,} more"] * (len(lines) > most)
        for line in lines[:most] + more:
            indented(Text(shown(line)))


def _show_categories(old: Parts, new: Parts) -> None:
    before, after = Scheme.of(old), Scheme.of(new)
    old_ids, new_ids = (set(model.part(Categories).ids.tolist()) for model in (old, new))
    names = {known: f"{known} ({label})" for known, label in (before.labels | after.labels).items()}
    routes = defaultdict[tuple[int | None, int], list[str]](list)
    variants = {term.name: term.variants for term in new.part(Corpus).terms}
    for term, known in after.category_of.items():
        if known in new_ids:
            former = former_name(term, variants.get(term, ()), before.category_of)
            routes[before.category_of.get(former), known].append(term)
    stayed = sum(len(terms) for (source, goal), terms in routes.items() if source == goal)
    shared = sum(len(terms) for (source, _), terms in routes.items() if source is not None)
    pins = Pins.of(new)
    out.print(
        f"{stayed:,} of {counted(shared, 'term')} kept their category. There are "
        f"{counted(len(new_ids), 'category', 'categories')} and "
        f"{counted(len(pins.category_of), 'pinned term')}."
    )
    renamed = [known for known in old_ids & new_ids if before.labels[known] != after.labels[known]]
    _section("Renamed", [f"{n}: {before.labels[n]} → {after.labels[n]}" for n in sorted(renamed)])
    _section("New categories", [names[known] for known in sorted(new_ids - old_ids)])
    _section("Retired categories", [names[known] for known in sorted(old_ids - new_ids)])
    moves, arrivals = [], []
    for (source, goal), terms in sorted(routes.items(), key=lambda route: -len(route[1])):
        listed = some([term + " (pinned)" * (term in pins.category_of) for term in terms], 10)
        if source is None:
            arrivals.append(f"{listed}: in {names[goal]}")
        elif source != goal:
            moves.append(f"{listed}: from {names[source]} to {names[goal]}")
    _section("Moved", moves)
    _section("New terms", arrivals)
    excluded = sorted(set(pins.excluded) - set(before.pins.excluded))
    _section("Excluded", [some(excluded)] * bool(excluded))
    _show_entries(old, new)


def _show_entries(old: Parts, new: Parts) -> None:
    before, after, known = Pins.of(old), Pins.of(new), set(old.part(Corpus).terms)
    terms = [term for term in new.part(Corpus).terms if term.name in after.respelt]
    _section(
        "Variants",
        [f"{t.name}: {some(list(t.variants)) or 'none'}" for t in terms if t not in known],
    )
    links = [(t, kinds) for t, kinds in after.broader.items() if kinds != before.broader.get(t)]
    _section("Broader terms", [f"{term}: {some(kinds) or 'none'}" for term, kinds in links])
    defined = sorted(after.definitions.items() - before.definitions.items())
    _section("Definitions", [f"{term}: {sentence or 'none'}" for term, sentence in defined])


def _show_pairs(old: Predicability, new: Predicability) -> None:
    if new is old:
        return
    sizes = [
        f"{counted(size(new), name)} ({size(new) - size(old):+,})"
        for name, size in (
            ("object", lambda part: len(part.counts.objects)),
            ("predicate", lambda part: len(part.counts.predicates)),
            ("distinct pair", lambda part: len(part.counts.counts)),
        )
    ]
    out.print(f"Predicability: {', '.join(sizes)}.")
    pinned = sorted(pinned_pairs_of(new).items() - pinned_pairs_of(old).items())
    verdicts = {True: "sensible", False: "nonsense"}
    _section("Pinned pairs", [f"{' + '.join(pair)}: {verdicts[mark]}" for pair, mark in pinned])
