"""Phrases that the terminal and the pages share."""

import re

MOST_LISTED = 10
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def counted(number: int, singular: str, plural: str | None = None) -> str:
    """1 term, 2 terms."""
    return f"{number:,} {singular if number == 1 else plural or singular + 's'}"


def local_name(name: str) -> str:
    """The last part of an IRI. Any other name is whole."""
    return name.replace("#", "/").rstrip("/").rpartition("/")[2] if "://" in name else name


def xml_text(text: str) -> str:
    """Control characters, which XML cannot hold, become spaces."""
    return _NOT_IN_XML.sub(" ", text)


def listed(names: list[str], word: str = "or") -> str:
    """a, b or c."""
    if len(names) > MOST_LISTED:
        names = [*names[:MOST_LISTED], f"{len(names) - MOST_LISTED:,} more"]
    return f" {word} ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def some_of(names: list[str]) -> str:
    return listed(names, "and") if len(names) > MOST_LISTED else ", ".join(names)
