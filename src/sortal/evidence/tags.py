"""Word classes. Their numbers are stored in model files."""

from enum import IntEnum

import numpy as np

from sortal.evidence.arrays import Bools, Ints


class Tag(IntEnum):
    END = 0  # an empty token that closes each sentence, so that no pattern runs into the next
    NOUN = 1
    NAME = 2
    VERB = 3
    ADJECTIVE = 4
    ADVERB = 5
    WORD = 6  # a content word of unknown class
    AUXILIARY = 7
    DETERMINER = 8
    PRONOUN = 9
    PREPOSITION = 10
    CONJUNCTION = 11
    POSSESSIVE = 12
    NUMBER = 13
    PUNCTUATION = 14
    OTHER = 15


def is_one_of(tags: Ints, *wanted: Tag) -> Bools:
    """Which of the tags are among those wanted."""
    bits = np.uint16(sum(1 << tag for tag in wanted))
    return ((bits >> tags) & 1).astype(bool)
