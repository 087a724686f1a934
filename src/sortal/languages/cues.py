"""The small words by which a language says what a thing is."""

from typing import NamedTuple


class Cues(NamedTuple):
    """Each field lists words or phrases in lower case, with commas between them."""

    definite: str
    indefinite: str
    of: str
    copula: str
    past_copula: str
    relative: str  # a bird THAT hunts
    such_as: str  # birds SUCH AS the owl
    including: str  # birds, INCLUDING the owl
    other: str  # owls and OTHER birds
    one_of: str  # the owl BELONGS TO the birds
    called: str  # a bird CALLED the owl
    names: str  # ONE CALLS this bird the owl: the term comes first or last
    means: str  # a lease MEANS a contract that ...
    serves: str  # a valve CONTROLS the flow
    term_for: str  # THE TERM lease; a lease is THE NAME for ...
    pointing: str  # they tie a sentence to the one before, or to the reader
    judging: str  # a GOOD way, an IMPORTANT part: such a sentence praises, and does not define
    adjectives: str = ""  # those that stand before the noun, where most follow it
