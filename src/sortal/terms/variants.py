"""From written forms to candidates: one for each term, whatever its spelling."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field

from sortal.evidence.term import Term
from sortal.languages import language_named
from sortal.languages.frequencies import RARE, general_frequency
from sortal.terms.abbreviations import is_abbreviation
from sortal.terms.survey import Form, Survey
from sortal.text.languages import is_common_word
from sortal.text.taggers.english_lexicon import noun_singular

_UNAMBIGUOUS = 0.8  # the share of an abbreviation's definitions that one long form must have
_BETTER_KNOWN = 5  # an abbreviation is the name if it is used this many times as often: DNA
_LOWER_CASE_SHARE = 0.25
_SINGULAR_SHARE, _MANY_USES = 0.05, 40
_WELL_KNOWN = 3e-6  # in general text
_SLIP_SHARE, _NO_SLIP = 0.02, 5  # a spelling needs this share of the uses, or this many
_LOST_APOSTROPHE = re.compile(r"(?<=[a-z]{3}[^s'])s(?= (?:disease|syndrome|law|theorem))")
_GERMAN_ENDING = re.compile(r"e[mnrs]?(?= )")  # the dictionary misses it after a capital
_GERMAN_OBLIQUE = re.compile(r"e[mn] ")
_POSSESSIVE = re.compile(rf"'s?(?= )|{_LOST_APOSTROPHE.pattern}")
_BRITISH = [
    (re.compile(british), american)
    for british, american in (
        (r"(?<=\w{3})our\b", "or"),
        (r"ae(?=[cdms])|\boe(?=[ds])|(?<=rrh)oe|(?<=\bf)oe(?=t)", "e"),
        (r"(?<=\w{2}[bt])re\b", "er"),
        (r"isation\b", "ization"),
        (r"(?<=def|off|lic)ence\b", "ense"),
    )
]


@dataclass
class Candidate:
    """The forms of one term, with their counts."""

    uses: Counter[Form] = field(default_factory=Counter)
    inside: Counter[Form] = field(default_factory=Counter)
    whole: int = 0
    abbreviations: Counter[str] = field(default_factory=Counter)  # and their uses

    @property
    def lemmas(self) -> list[str]:
        return _commonest(self.uses).lemmas.split()

    @property
    def mentions(self) -> int:
        return self.uses.total() + self.abbreviations.total()

    def term(self, language: str) -> Term:
        """Variants are the spellings that the name would not match, less mere slips."""
        spellings: defaultdict[str, Counter[Form]] = defaultdict(Counter)
        for form, count in self.uses.items():
            spellings[_spelling(form, language)][form] = count
        ranked = sorted(
            (_is_oblique(spelling, language), -forms.total(), spelling)
            for spelling, forms in spellings.items()
            if forms.total() >= min(_SLIP_SHARE * self.uses.total(), _NO_SLIP)
        )
        names = [self._name(spellings[spelling], language) for *_, spelling in ranked]
        short = sorted(self.abbreviations, key=lambda name: (-self.abbreviations[name], name))
        is_short = bool(short) and self._is_better_known(short[0], language)
        name, *variants = dict.fromkeys(short + names if is_short else names + short)
        return Term(name, tuple(variants))

    def _is_better_known(self, short: str, language: str) -> bool:
        """DNA and AIDS are words in their own right."""
        is_word = len(short) > 2 and general_frequency(short, language) > _WELL_KNOWN
        return is_word and self.abbreviations[short] >= _BETTER_KNOWN * self.uses.total()

    def _name(self, forms: Counter[Form], language: str) -> str:
        """In the singular, unless many uses show that there is none: shingles, armed forces."""
        bare = Counter({form: n for form, n in forms.items() if _is_uninflected(form, language)})
        if bare.total() >= _SINGULAR_SHARE * forms.total():
            return self._cased(bare, language)
        name = self._cased(forms, language)
        return _singular(name, language) if bare or forms.total() < _MANY_USES else name

    def _cased(self, forms: Counter[Form], language: str) -> str:
        """With capitals only if they are the rule inside a sentence."""
        inside = Counter({form: self.inside[form] for form in forms if self.inside[form]})
        if not inside:
            text = _commonest(forms).text
            is_plain = text[1:2].islower() and is_common_word(text.split()[0].lower(), language)
            is_plain &= not language_named(language).capitalises_nouns
            return text[0].lower() + text[1:] if is_plain and text[1:].islower() else text
        fewest = min(inside, key=lambda f: (sum(map(str.isupper, f.text)), -inside[f], f))
        is_usual = inside[fewest] >= _LOWER_CASE_SHARE * inside.total()
        return (fewest if is_usual else _commonest(inside)).text


def fold(found: Survey, language: str) -> dict[str, Candidate]:
    """Candidates by their keys, with each unambiguous abbreviation under its long form."""
    candidates: defaultdict[str, Candidate] = defaultdict(Candidate)
    for form, count in found.uses.items():
        candidate = candidates[key_of(form, language)]
        candidate.uses[form], candidate.inside[form] = count, found.inside[form]
        candidate.whole += found.whole[form]
    for short, long in sorted(_expansions(found, language).items()):
        abbreviated = candidates.pop(short, None)
        if abbreviated is None and key_of(_commonest(long), language) not in candidates:
            continue
        candidate = candidates[key_of(_commonest(long), language)]
        if not candidate.uses:
            candidate.uses, candidate.whole = long, long.total()
        candidate.abbreviations[short] = abbreviated.uses.total() if abbreviated else 0
        candidate.whole += abbreviated.whole if abbreviated else 0
    return dict(sorted(candidates.items()))


def key_of(form: Form, language: str) -> str:
    """What a term's spellings share. An abbreviation keeps its capitals: AIDS is not aids."""
    if is_abbreviation(form.text):
        return form.text.removesuffix("s")
    if language != "en":
        lemmas = _GERMAN_ENDING.sub("", form.lemmas) if language == "de" else form.lemmas
        return lemmas.replace("-", "").replace("ß", "ss")
    key = _POSSESSIVE.sub("", _spelling(form, language))
    for british, american in _BRITISH:
        key = british.sub(american, key)
    return re.sub(r"[ -]", "", key)


def _expansions(found: Survey, language: str) -> dict[str, Counter[Form]]:
    """The forms of each abbreviation's long form, where the text agrees on one."""
    meanings: defaultdict[str, defaultdict[str, Counter[Form]]]
    meanings = defaultdict(lambda: defaultdict(Counter))
    known = {form.text: form for form in sorted(found.uses)}
    for (short, long), count in found.definitions.items():
        form = known.get(long, Form(long, long.lower()))
        if not is_abbreviation(long):
            meanings[short.removesuffix("s")][key_of(form, language)][form] += count
    return {
        short: forms
        for short, by_key in meanings.items()
        for forms in by_key.values()
        if forms.total() >= _UNAMBIGUOUS * sum(other.total() for other in by_key.values())
    }


def _spelling(form: Form, language: str) -> str:
    """What is left of a form when case, and the inflection that matching undoes, are set aside."""
    if language != "en":
        return form.text.lower() if " " in form.text else form.lemmas
    last = re.split("[ -]", form.text)[-1]
    one = last.removesuffix("s") if is_abbreviation(last) else noun_singular(last.lower())
    return (form.text.removesuffix(last) + one).lower()


def _singular(name: str, language: str) -> str:
    """Raccoons becomes raccoon, though the corpus never has just one. Rabies stays."""
    if language != "en" or " with " in name or " of " in name:
        return name
    last = re.split("[ -]", name)[-1]
    one = noun_singular(last) if last.islower() else last
    in_use = general_frequency(one, language) >= max(
        _SINGULAR_SHARE * general_frequency(last, language), 2 * RARE
    )
    return name.removesuffix(last) + one if in_use else name


def _is_oblique(spelling: str, language: str) -> bool:
    """Spellings that make a poor name however common: Alzheimers disease, Zweiten Weltkrieg."""
    return bool((_GERMAN_OBLIQUE if language == "de" else _LOST_APOSTROPHE).search(spelling))


def _is_uninflected(form: Form, language: str) -> bool:
    return form.text.lower() == _spelling(form, language)


def _commonest(forms: Counter[Form]) -> Form:
    return min(forms, key=lambda form: (-forms[form], form))
