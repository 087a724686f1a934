"""A term of the user's list, or one found in the text."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Term:
    """A name as the user spelt it, and other spellings whose mentions count as its own."""

    name: str
    variants: tuple[str, ...] = ()
