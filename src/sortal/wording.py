"""Phrases that the terminal and the pages share."""


def counted(number: int, singular: str, plural: str | None = None) -> str:
    """1 term, 2 terms."""
    return f"{number:,} {singular if number == 1 else plural or singular + 's'}"
