"""The number of English nouns, by rule. Irregular forms are left to the lemmatiser."""

import re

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
        (r"(?<=\w[^aeiou])ies$", "y"),
        (r"(?:(?<=ss|ch|sh)|(?<=x))es$", ""),
        (r"(?<=\w\w[^siu'])s$", ""),
    )
]
_F_PLURALS = {"lives": "life"} | {
    noun[:-1] + "ves": noun for noun in ("calf", "half", "leaf", "scarf", "shelf", "thief")
}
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


def singular(plural: str, dictionary_lemma: str | None) -> str:
    """The singular of a plural noun, given what a dictionary that ignores word class says."""
    if plural in _ONLY_PLURAL:
        return plural
    if known := _F_PLURALS.get(plural, dictionary_lemma):
        return known
    for ending, replacement in _SINGULAR_ENDINGS:
        if ending.search(plural):
            return ending.sub(replacement, plural)
    return plural
