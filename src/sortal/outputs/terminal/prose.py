"""Lists and indented lines for people to read."""

from collections.abc import Iterable

from rich.text import Text

from sortal.outputs.terminal.console import out, shown

_INDENT = "   "


def some(names: list[str], most: int = 20) -> str:
    return shown(", ".join(names[:most])) + ", …" * (len(names) > most)


def indented(text: Text) -> None:
    for line in text.wrap(out, max(out.width - len(_INDENT), 1)):
        line.rstrip()
        out.print(Text(_INDENT) + line)


def section(heading: str, lines: Iterable[Text]) -> None:
    """With no lines, there is no heading either."""
    for number, line in enumerate(lines):
        if not number:
            out.print(f"\n{heading}", style="bold")
        indented(line)


def cited(sentence: Text, source: str) -> Text:
    return Text.assemble(sentence, (f" [{shown(source)}]", "dim"))
