"""Lists and indented lines for people to read."""

from rich.text import Text

from sortal.outputs.terminal.console import out, shown

_INDENT = "   "


def some(names: list[str], most: int = 20) -> str:
    return shown(", ".join(names[:most])) + ", …" * (len(names) > most)


def indented(text: Text) -> None:
    for line in text.wrap(out, max(out.width - len(_INDENT), 1)):
        line.rstrip()
        out.print(Text(_INDENT) + line)
