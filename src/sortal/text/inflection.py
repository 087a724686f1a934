"""The number of English nouns, by rule. Irregular forms are left to the lemmatiser."""

import re
from collections.abc import Callable
from itertools import chain

_PLURAL_ENDINGS = [
    (re.compile(ending), plural)
    for ending, plural in (
        (r"$", "s"),
        (r"(?:(?<=[sxzo])|(?<=[cs]h))$", "es"),
        (r"(?<=[^aeiou])y$", "ies"),
        (r"(?:(?<=[lr])|(?<=ea|oa|oo|ie))f$|(?<=[klnw]i)fe$", "ves"),
        (r"(?<=\w{3})is$", "es"),
        (r"(?<=\w{3})us$", "i"),
        (r"man$", "men"),
    )
]
_SINGULAR_ENDINGS = [
    (re.compile(ending), singular)
    for ending, singular in (
        (r"(?<=[^aeiou])ies$", "y"),
        (r"(?:(?<=ss|ch|sh)|(?<=x))es$", ""),
        (r"(?<=\w\w[^siu'])s$", ""),
        (r"ves$", "f"),
        (r"ves$", "fe"),
    )
]
# Without its s, each of these is another thing, or nothing.
_ONLY_PLURAL = frozenset(
    """arms chaps clothes customs diabetes drapes glasses goggles goods jeans means measles news
    nylons overalls pants physics politics scissors series shears shorts species spectacles tights
    """.split()  # noqa: SIM905
)


def plurals(noun: str) -> list[str]:
    """The plurals that a noun may have. One that nobody writes matches nothing."""
    return [
        ending.sub(plural, noun, count=1)
        for ending, plural in _PLURAL_ENDINGS
        if ending.search(noun) and not (plural == "s" and noun.endswith("s"))
    ]


def singular(plural: str, dictionary_lemma: str | None, is_noun: Callable[[str], bool]) -> str:
    """The singular of a plural noun.

    The dictionary ignores word class (leaves: leave) and has slips (prefixes: prefixe), so a known
    noun comes first, then an irregular lemma of the dictionary's, then the rules.
    """
    if plural in _ONLY_PLURAL or dictionary_lemma == plural:
        return plural
    by_rule = [
        ending.sub(one, plural) for ending, one in _SINGULAR_ENDINGS if ending.search(plural)
    ]
    lemmas = [dictionary_lemma] if dictionary_lemma else []
    irregular = [lemma for lemma in lemmas if lemma != plural[:-1]]
    return next(chain(filter(is_noun, lemmas + by_rule), irregular, by_rule, lemmas), plural)
