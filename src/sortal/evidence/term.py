"""A term of the user's list, or one found in the text."""

from collections.abc import Container, Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class Term:
    """A name as the user spelt it, and other spellings whose mentions count as its own."""

    name: str
    variants: tuple[str, ...] = ()


def former_name(name: str, variants: Iterable[str], known: Container[str]) -> str:
    """What an older model calls a term. One that was renamed has that name among its variants."""
    return next((spelling for spelling in (name, *variants) if spelling in known), name)
