"""English."""

import re
from collections.abc import Callable
from itertools import chain

from sortal.languages.cues import Cues
from sortal.languages.language import FeaturePattern, Language, endings, words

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
# An ending and what may replace it, the likeliest first.
_STEM_ENDINGS = [
    (re.compile(f"(?:{ending})$"), stem)
    for ending, stem in (
        (r"(?<=[^aeiou])ie(?:[sdr]|st)", "y"),
        (r"(?:(?<=ss|ch|sh)|(?<=x))es", ""),
        (r"(?<!s)s", ""),
        (r"ves", "f"),
        (r"ves", "fe"),
        (r"(?<=[szo])es", ""),
        (r"ed|ing|er|est", "e"),
        (r"ed|ing|er|est", ""),
        (r"(.)\1(?:ed|ing|er|est)", r"\1"),
    )
]
_BRITISH = [  # each begins with letters, which makes the search fast
    (re.compile(british), american)
    for british, american in (
        (r"our\b(?<=\w{6})", "or"),
        (r"ae(?=[cdms])|oe(?:(?<=\boe)(?=[ds])|(?<=rrhoe)|(?<=\bfoe)(?=t))", "e"),
        (r"re\b(?<=\w{2}[bt]re)", "er"),
        (r"isation\b", "ization"),
        (r"ence\b(?<=(?:def|off|lic)ence)", "ense"),
    )
]
_SUBJECT = "_ that|which? can|may? be?"
_LOOKS_PLURAL = re.compile(r"\w\w[^siu']s$")
# Without its s, each of these is another thing, or nothing.
_ONLY_PLURAL = words(
    """arms chaps clothes customs drapes glasses goggles goods jeans means news
    nylons overalls pants physics politics scissors series shears shorts species spectacles
    tights"""
)


def plurals(noun: str) -> list[str]:
    """The plurals that a noun may have. One that nobody writes matches nothing."""
    return [
        ending.sub(plural, noun, count=1)
        for ending, plural in _PLURAL_ENDINGS
        if ending.search(noun) and not (plural == "s" and noun.endswith("s"))
    ]


def stems(word: str) -> list[str]:
    """What an inflected word may stand for, the likeliest first. Only some of these are words."""
    return [ending.sub(stem, word) for ending, stem in _STEM_ENDINGS if ending.search(word)]


def singulars(noun: str) -> list[str]:
    return stems(noun) if _LOOKS_PLURAL.search(noun) else []


def singular(plural: str, dictionary_lemma: str | None, is_noun: Callable[[str], bool]) -> str:
    """The singular of a plural noun.

    The dictionary ignores word class (leaves: leave) and has slips (nodes: nod), so a known noun
    comes first, then an irregular lemma of the dictionary's, then the rules.
    """
    if plural in _ONLY_PLURAL or dictionary_lemma == plural:
        return plural
    by_rule = singulars(plural)
    lemmas = [dictionary_lemma] if dictionary_lemma else []
    irregular = [lemma for lemma in lemmas if lemma != plural[:-1]]
    return next(chain(filter(is_noun, by_rule + lemmas), irregular, by_rule, lemmas), plural)


def american_spelling(word: str) -> str:
    for british, american in _BRITISH:
        if british.search(word):
            word = british.sub(american, word)
    return word


ENGLISH = Language(
    "en",
    noun_forms=plurals,
    stems=stems,
    one_spelling=american_spelling,
    singulars=singulars,
    function_words=words(
        """a an the this that these those some any each every no all both i me my mine you your he
        him his she her it its we us our they them their myself yourself himself herself itself
        ourselves themselves who whom whose which what when where why how there here then now be am
        is are was were been being have has had having do does did will would shall should can could
        may might must not n't 's and or but nor so if because as than while until of in on at by
        for with from to into about over under between through during before after above below
        against up down out off again once too very just only such other same own more most few"""
    ),
    conjunctions=words("and or"),
    articles=words("the a an"),
    prepositions=words("of in on at by for with to per 's"),
    plural_endings=endings("s> es> ies>y"),
    negations=words("not n't never no"),
    empty_words=words(
        """other such many much more most less least several few fewer same own various certain only
        also very"""
    ),
    joiners=words("of"),
    also_called=("also called", "also known as", "sometimes called", "also referred to as"),
    generic_nouns=words(
        """ability absence account act action activity addition advantage age amount answer approach
        area article aspect attempt attention average basis beginning benefit bit case category
        cause chance change chapter characteristic choice circumstance class combination component
        concern consequence consideration couple course date day deal decade degree detail
        difference difficulty dozen effect effort end episode etc event everyone example exception
        existence experience extent fact factor feature figure finding form function future goal
        group half hour hundred idea importance increase individual information instance issue item
        kind lack length level likelihood link list lot majority manner matter means measure member
        method million billion minute moment month name need number object occasion one opportunity
        option order other others outcome overview page pair part past people percent percentage
        period person piece place point portion position possibility presence present problem
        process proportion purpose quantity question range rate reason regard respect rest result
        role second section series set severity side situation size sort source stage step subject
        subtype summary term thing third thousand time tip today tomorrow tonight topic total type
        use variety version view way website week whole year yesterday mr mrs ms dr latter whilst
        e.g. i.e. etc. january february march april may june july august september october november
        december monday tuesday wednesday thursday friday saturday sunday"""
    ),
    empty_modifiers=words(
        """other such many much more most several few fewer less least same own various certain only
        different similar additional particular specific numerous following next last previous
        former latter further possible likely important usual typical entire whole main available
        appropriate necessary enough good better best bad worse worst related affected associated
        due able present recent past current exact actual overall unknown known called
        characteristic distinctive unusual proper mild moderate slight serious careful especial"""
    ),
    numbered_nouns=words("category class grade group layer level phase stage tier type"),
    kind_nouns=words(
        """kind type sort form variety class category species genus family breed style group range
        number member piece example"""
    ),
    cues=Cues(
        definite="the",
        indefinite="a, an, any",
        of="of",
        copula="is, are",
        past_copula="was, were",
        relative="that, which, who, whose, where, when",
        such_as="such as, like, e.g., for example, for instance, namely",
        including="including, especially, particularly, notably",
        other="other, similar",
        one_of="one of, any of, belongs to, belong to",
        called="called, known as, termed, referred to as",
        names="we call",
        means="means, shall mean, refers to, refer to, denotes, signifies, stands for, defined as",
        serves="""allows, comprises, consists of, controls, defines, describes, enables, ensures,
        lets, manages, measures, occurs when, happens when, provides, represents, specifies""",
        term_for="term, word, name, concept",
        pointing="""this, these, those, here, also, however, therefore, thus, not, another, below,
        above, following, but, because, if""",
        judging="""good, great, best, better, bad, important, major, main, only, same, useful,
        popular, essential, excellent, significant, leading, first, next, last""",
    ),
    feature_patterns=(
        FeaturePattern("has", "_ 's N"),
        FeaturePattern("has", f"{_SUBJECT} have|possess|bear|contain N"),
        FeaturePattern("has", f"{_SUBJECT} consist|cover|equip|fit|fill of|with|in N"),
        FeaturePattern("has", "_ with N", is_sure=False),
        FeaturePattern("has", "N of _", is_sure=False),
        FeaturePattern("has", "_ M", is_sure=False),
        FeaturePattern("made of", f"{_SUBJECT} make|build|construct|compose|carve out? of|from N"),
        FeaturePattern("made of", "M _", is_sure=False),
        FeaturePattern("is used for", f"{_SUBJECT} use|design|intend to|for V"),
        FeaturePattern("is used for", f"{_SUBJECT} use|design|intend for|as N"),
        FeaturePattern("is used for", "_ for V"),
        FeaturePattern("is used for", "_ for N", is_sure=False),
        FeaturePattern("is used for", "V with _", is_sure=False),
        FeaturePattern("is used for", "V n with _", is_sure=False),
        FeaturePattern("is found in", f"{_SUBJECT} find|live|grow|occur|keep|locate in|on|at N"),
        FeaturePattern("is found in", f"{_SUBJECT} inhabit N"),
        FeaturePattern("is found in", "_ in|on|at N", is_sure=False),
    ),
    material_endings=endings(">en >len"),
    encoder_prompts=("a {} is a kind of", "{} and other", "what category does {} belong to?"),
)
