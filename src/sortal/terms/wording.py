"""The few words of each language that finding terms has to know, and how common any word is."""

import re
from collections.abc import Mapping
from functools import cache

import wordfreq

# Nouns that any field uses, and that name no thing of its own.
_GENERIC_NOUNS = {
    "en": """ability absence account act action activity addition advantage age amount answer
    approach area article aspect attempt attention average basis beginning benefit bit case
    category cause chance change chapter characteristic choice circumstance class combination
    component concern consequence consideration couple course date day deal decade degree detail
    difference difficulty dozen effect effort end episode etc event everyone example exception
    existence experience extent fact factor feature figure finding form function future goal group
    half hour hundred idea importance increase individual information instance issue item kind
    lack length level likelihood link list lot majority manner matter means measure member method
    million billion minute moment month name need number object occasion one opportunity option
    order other others outcome overview page pair part past people percent percentage period person
    piece place point portion position possibility presence present problem process proportion
    purpose quantity question range rate reason regard respect rest result role second section
    series set severity side situation size sort source stage step subject subtype summary term
    thing third thousand time tip today tomorrow tonight topic total type use variety version view
    way website week whole year yesterday mr mrs ms dr latter whilst e.g. i.e.
    etc.
    january february march april may june july august september october november december
    monday tuesday wednesday thursday friday saturday sunday""",
    "de": """anfang anzahl art arten ausdruck bedeutung begriff beispiel bereich bild ding drittel
    ende fall folge form frage gegend gegenteil grund gruppe hälfte hilfe idee jahr jahrhundert
    jahrzehnt lauf leute mal meinung menge mensch milliarde million minute mitte möglichkeit monat
    nähe name person problem prozent regel reihe rest rolle sache seite sinn sorte stelle stück
    stunde tag teil thema unterschied viertel weise woche wort zahl zeit ziel zweck
    januar februar märz april mai juni juli august september oktober november dezember""",
    "es": "año caso cosa día ejemplo forma grupo lugar manera número parte tiempo tipo vez",
    "fr": "an année cas chose exemple façon fois forme groupe jour nombre partie sorte temps type",
    "it": "anno caso cosa esempio forma giorno gruppo modo numero parte tempo tipo volta",
    "nl": "aantal dag deel ding geval groep jaar keer manier soort tijd voorbeeld vorm",
    "pt": "ano caso coisa dia exemplo forma grupo maneira número parte tempo tipo vez",
}
# Adjectives that count, point or judge, and so make no new term of a noun.
_EMPTY_MODIFIERS = """other such many much more most several few fewer less least same own various
    certain only different similar additional particular specific numerous following next last
    previous former latter further possible likely important usual typical entire whole main
    available appropriate necessary enough good better best bad worse worst related affected
    associated due able present recent past current exact actual overall unknown known called
    characteristic distinctive unusual proper mild moderate
    slight serious careful especial""".split()  # noqa: SIM905
EMPTY_MODIFIERS = frozenset(_EMPTY_MODIFIERS)
# Nouns that a number or a letter completes: type 2, stage IV, vitamin A.
NUMBERED_NOUNS = frozenset(
    {"type", "stage", "grade", "class", "phase", "factor", "chromosome", "trisomy", "vitamin"}
    | {"hepatitis", "group", "complex", "war", "tier", "layer", "level", "category"}
)
KIND_NOUNS = frozenset(
    {"kind", "type", "sort", "form", "variety", "range", "number", "class", "example", "species"}
)
# Pneumonia may be a complication, but it is not a kind of complication.
ROLE_NOUNS = frozenset({"cause", "complication", "effect", "factor", "source", "trigger"})
# Where there are no word classes, a word that often follows one of these is a noun.
_NOUN_CUES = {
    "da": "en et af med til på i",
    "en": "the a an of",
    "es": "el la los las un una del al",
    "fr": "le la les l' un une du des au aux",
    "it": "il lo la i gli le l' un uno una un' del della dei delle nel nella",
    "nb": "en ei et av med til på i",
    "nl": "de het een van",
    "pt": "o a os as um uma do da dos das no na",
    "sv": "en ett av med till på i",
}
_JOINERS = {"en": "of", "es": "de", "fr": "de d'", "it": "di", "pt": "de"}
# Where there are no articles either, a lemma with one of these endings is a verb or an adjective.
_NO_NOUN_ENDINGS = {
    "cs": "at it et ět out ý",
    "pl": "ać eć ić yć ąć ny wy ski",
    "ru": "ать ять еть ить ыть уть ться ти ый ий ой",
    "tr": "mak mek",
    "uk": "ти тися ий",
}
_ABSTRACT_NOUN = re.compile(r"[a-z]{3,}(?:ness|ity|ment|[st]ion|[ae]nc[ey]|tude|ship)")
RARE = 2e-8  # the frequency of a word that the lists lack


@cache
def generic_nouns(language: str) -> frozenset[str]:
    return frozenset(_GENERIC_NOUNS.get(language, "").split())


def noun_cues(language: str) -> list[str]:
    return _NOUN_CUES.get(language, "").split()


def joiners(language: str) -> list[str]:
    """The words for "of" that may stand inside a term."""
    return _JOINERS.get(language, "").split()


def no_noun_endings(language: str) -> tuple[str, ...]:
    return tuple(_NO_NOUN_ENDINGS.get(language, "").split())


def general_frequency(word: str, language: str) -> float:
    """A word's share of the language's general text. That of X-Y is its rarer half's."""
    known = _frequencies(language)
    return min(known.get(part, RARE) for part in word.casefold().split("-"))


def looks_abstract(name: str, language: str) -> bool:
    return language == "en" and bool(_ABSTRACT_NOUN.fullmatch(name))


@cache
def _frequencies(language: str) -> Mapping[str, float]:
    if language not in wordfreq.available_languages():
        return {}
    frequencies: Mapping[str, float] = wordfreq.get_frequency_dict(language)
    return frequencies
