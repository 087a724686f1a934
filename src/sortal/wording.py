"""Phrases that the terminal and the pages share."""

_MOST_NAMED = 10


def counted(number: int, singular: str, plural: str | None = None) -> str:
    """1 term, 2 terms."""
    return f"{number:,} {singular if number == 1 else plural or singular + 's'}"


def local_name(name: str) -> str:
    """The last part of an IRI. Any other name is whole."""
    return name.replace("#", "/").rstrip("/").rpartition("/")[2] if "://" in name else name


def some_of(names: list[str]) -> str:
    more = f" and {len(names) - _MOST_NAMED:,} more" if len(names) > _MOST_NAMED else ""
    return ", ".join(names[:_MOST_NAMED]) + more
