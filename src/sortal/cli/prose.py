"""Lists and indented lines for people to read."""

from rich.padding import Padding
from rich.text import Text

from sortal.cli.console import out
from sortal.cli.tables import shown
from sortal.wording import counted as counted


def some(names: list[str], most: int = 20) -> str:
    return shown(", ".join(names[:most])) + ", …" * (len(names) > most)


def indented(text: Text) -> None:
    out.print(Padding(text, (0, 0, 0, 3), expand=False))
