"""Counts, lists and indented lines for people to read."""

from rich.padding import Padding
from rich.text import Text

from sortal.cli.console import out
from sortal.cli.tables import shown


def counted(number: int, singular: str, plural: str | None = None) -> str:
    """1 term, 2 terms."""
    return f"{number:,} {singular if number == 1 else plural or singular + 's'}"


def some(names: list[str], most: int = 20) -> str:
    return shown(", ".join(names[:most])) + ", …" * (len(names) > most)


def indented(text: Text) -> None:
    out.print(Padding(text, (0, 0, 0, 3), expand=False))
