"""The columns that a caller wants, and finding them in a header."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import get_close_matches

from sortal.errors import InputError
from sortal.readers.options import ReadOptions

_MOST_TITLE_ROWS = 3
_QUALIFIER = re.compile(r"^(mean|average|avg) | (mean|rating|score)\b| ?\((?!s[de]\))[^()]*\)$")


@dataclass(frozen=True)
class Column:
    """A column's name, and others that it may go by. Case and spacing do not matter.

    If `ReadOptions` has a field `<name>_column`, the user can name the column there.
    """

    name: str
    aliases: tuple[str, ...] = ()
    is_measure: bool = False  # whose heading may say more, as "Mean typicality (1-7)" does

    def chosen(self, options: ReadOptions) -> str | None:
        return getattr(options, f"{self.name}_column", None)

    def matches(self, header: Sequence[str], options: ReadOptions) -> list[int]:
        """The positions with the name that the user gave, else its own, else an alias."""
        chosen, keys = self.chosen(options), [header_key(cell) for cell in header]
        tries = [([chosen], keys)] if chosen else [([self.name], keys), ([*self.aliases], keys)]
        if self.is_measure and not chosen:
            tries.append(([self.name, *self.aliases], [_QUALIFIER.sub("", key) for key in keys]))
        for names, headings in tries:
            wanted = set(map(header_key, names))
            if found := [position for position, key in enumerate(headings) if key in wanted]:
                return found
        return []

    def advice(self, options: ReadOptions) -> str:
        has_option = hasattr(options, f"{self.name}_column")
        option = f", or name it with --{self.name}-column" if has_option else ""
        return f"Give one column the header '{self.name}'{option}."


TEXT = Column("text", ("content", "body", "document", "sentence", "abstract", "utterance"))
TERM = Column("term", ("terms", "word", "words", "concept", "concepts", "name", "item"))
OBJECT = Column("object", ("objects", "entity", "thing", "noun", "term"))
PREDICATE = Column("predicate", ("predicates", "attribute", "property", "feature", "adjective"))
COUNT = Column("count", ("counts", "n", "freq", "frequency", "occurrences"))


def header_key(cell: str) -> str:
    # A SPARQL result heads its columns "?name", and some scripts write "# name".
    name = unicodedata.normalize("NFC", cell).casefold().lstrip("?#")
    return re.sub(r"[\s_-]+", " ", name).strip()


def find_header(
    rows: Sequence[Sequence[str]], columns: Sequence[Column], options: ReadOptions
) -> tuple[int, int]:
    """How many of the columns the header names, and which of the first rows it is.

    When no row names any, it is the first row that is too wide to be a title.
    """
    widths = [sum(1 for cell in row if cell.strip()) for row in rows]
    best, header_row = (0, 0), None
    for number, row in enumerate(rows):
        named = len({p for column in columns for p in column.matches(row, options)[:1]})
        is_header = named and _only_titles(widths[:number], widths[number], named)
        if is_header and (named, widths[number]) > best:
            best, header_row = (named, widths[number]), number
    if header_row is not None:
        return best[0], header_row
    widest = max(widths, default=0)
    least = widest if widest < 3 else widest // 2 + 1
    return 0, next((number for number, width in enumerate(widths) if width >= least), 0)


def _only_titles(widths_above: list[int], width: int, named: int) -> bool:
    """A known name may be a datum, such as the term "word", unless it heads the table."""
    if all(above < width for above in widths_above) or named == width == max(widths_above) > 1:
        return True
    if named == width == 1:  # a list may have blank lines between its groups
        return widths_above[-1] == 0 and sum(map(bool, widths_above)) == 1
    return widths_above[-1] == 0 and sum(map(bool, widths_above)) <= _MOST_TITLE_ROWS


def no_such(
    kind: str, name: str, source: str, known: Sequence[str], advice: str = ""
) -> InputError:
    """Say that a column, sheet or field is missing, and list those there are."""
    names = [text for text in known if text]
    listed = ", ".join(f"'{text[:40]}'" for text in names[:20]) + ", ..." * (len(names) > 20)
    near = get_close_matches(name, names, 1, 0.75)
    guess = f" Did you mean '{near[0]}'?" if near else ""
    return InputError(f"{source} has no {kind} '{name}'. It has: {listed}.{guess} {advice}".strip())
