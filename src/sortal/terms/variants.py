"""From written forms to candidates: one for each term, whatever its spelling."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field

from sortal.evidence.term import Term
from sortal.terms.abbreviations import is_abbreviation
from sortal.terms.survey import Form, Survey
from sortal.terms.wording import general_frequency
from sortal.text.languages import CAPITALISE_NOUNS
from sortal.text.taggers.english_lexicon import noun_singular

_UNAMBIGUOUS = 0.8  # the share of an abbreviation's definitions that one long form must have
_BETTER_KNOWN = 5  # an abbreviation is the name if it is used this many times as often: DNA
_LOWER_CASE_SHARE = 0.25
_SINGULAR_SHARE = 0.05
_POSSESSIVE = re.compile(r"'s?(?= )|(?<=[a-z]{3}[^s])s(?= (?:disease|syndrome|law|theorem))")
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
        """Variants are the spellings that the name would not match."""
        spellings: defaultdict[str, Counter[Form]] = defaultdict(Counter)
        for form, count in self.uses.items():
            spellings[_spelling(form, language)][form] = count
        ranked = sorted(spellings.items(), key=lambda item: (-item[1].total(), item[0]))
        names = [_singular(self._citation_form(forms, language), language) for _, forms in ranked]
        short = sorted(self.abbreviations, key=lambda name: (-self.abbreviations[name], name))
        better_known = self.abbreviations.total() >= _BETTER_KNOWN * self.uses.total()
        name, *variants = dict.fromkeys(short + names if better_known else names + short)
        return Term(name, tuple(variants))

    def _citation_form(self, forms: Counter[Form], language: str) -> str:
        """In the singular if that is in use, and with capitals only if they are the rule."""
        bare = Counter({f: n for f, n in forms.items() if _is_uninflected(f, language)})
        if bare.total() >= _SINGULAR_SHARE * forms.total():
            forms = bare
        inside = Counter({form: self.inside[form] for form in forms if self.inside[form]})
        if not inside:
            text = _commonest(forms).text
            is_plain = text[1:].islower() and language not in CAPITALISE_NOUNS
            return text.lower() if is_plain else text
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
            candidate.uses, candidate.inside, candidate.whole = long, long, long.total()
        candidate.abbreviations[short] = abbreviated.uses.total() if abbreviated else 0
        candidate.whole += abbreviated.whole if abbreviated else 0
    return dict(sorted(candidates.items()))


def key_of(form: Form, language: str) -> str:
    """What a term's spellings share. An abbreviation keeps its capitals: AIDS is not aids."""
    if is_abbreviation(form.text):
        return form.text.removesuffix("s")
    if language != "en":
        return re.sub(r"[ -]", "", form.lemmas).replace("ß", "ss")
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
    first, space, last = form.text.lower().rpartition(" ")
    if is_abbreviation(form.text[len(first + space) :]):
        return first + space + form.text[len(first + space) :].removesuffix("s").lower()
    return first + space + noun_singular(last)


def _singular(name: str, language: str) -> str:
    """Raccoons becomes raccoon, though the corpus never has just one. Rabies stays."""
    first, space, last = name.rpartition(" ")
    if language != "en" or not last.islower():
        return name
    one = noun_singular(last)
    in_use = general_frequency(one, language) >= 2 * _SINGULAR_SHARE * general_frequency(
        last, language
    )
    return first + space + one if in_use else name


def _is_uninflected(form: Form, language: str) -> bool:
    return form.text.lower() == _spelling(form, language)


def _commonest(forms: Counter[Form]) -> Form:
    return min(forms, key=lambda form: (-forms[form], form))
