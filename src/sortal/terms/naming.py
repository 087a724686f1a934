"""From the ways in which a candidate is written to a term's name and variants."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from operator import contains
from typing import NamedTuple

import numpy as np

from sortal.evidence.arrays import Ints, ranges
from sortal.evidence.tags import Tag
from sortal.evidence.term import Term
from sortal.languages.frequencies import RARE, general_frequency
from sortal.terms.candidates import Candidates
from sortal.text.capitals import usual_spelling
from sortal.text.spellings import spellings_of

_USUAL = 0.25  # of the uses inside a sentence, that must be in lower case for the name to be so
_IN_USE = 0.05  # of the uses, that must be in the singular for the name to be so
_MANY_USES = 40
_SLIP_SHARE, _NO_SLIP = 0.02, 5  # a variant needs this share of the uses, or this many


class _Form(NamedTuple):
    """One way in which a candidate is written."""

    tokens: tuple[str, ...]  # each with the space before it
    words: tuple[int, ...]
    head: int
    uses: int
    inside: int  # the uses whose letter case the writer chose

    @property
    def text(self) -> str:
        return "".join(self.tokens).strip()


class Namer:
    def __init__(self, candidates: Candidates) -> None:
        self._candidates, self._lexicon = candidates, candidates.lexicon

    def terms(self, ids: Ints) -> list[Term]:
        forms: defaultdict[int, list[_Form]] = defaultdict(list)
        for candidate, form in self._forms(ids):
            forms[candidate].append(form)
        classes = self._candidates.classes
        return [self._term(forms[one], classes[one] == Tag.VERB) for one in ids.tolist()]

    def _forms(self, ids: Ints) -> Iterator[tuple[int, _Form]]:
        candidates, lexicon = self._candidates, self._lexicon
        forms = np.flatnonzero(np.isin(candidates.ids[candidates.forms.firsts], ids))
        uses = candidates.forms.firsts[forms]
        starts, stops = candidates.starts[uses], candidates.stops[uses]
        inside = np.bincount(candidates.forms.of_use, lexicon.shows_case[candidates.starts])
        table, tokens = lexicon.sentences.words, lexicon.sentences.tokens.values
        places = ranges(starts, stops)
        spaces = np.where(table.spaced[tokens[places]], " ", "").astype(object)
        spelt = np.array(lexicon.spellings, object)[lexicon.spelling_of[places]]
        written, words, at = (spaces + spelt).tolist(), lexicon.word_of[places].tolist(), 0
        columns = (
            candidates.ids[uses],
            stops - starts,
            candidates.heads[uses] - starts,
            candidates.forms.counts[forms],
            inside[forms].astype(int),
        )
        for candidate, length, *counts in np.stack(columns, axis=1).tolist():
            span, at = slice(at, at + length), at + length
            yield candidate, _Form(tuple(written[span]), tuple(words[span]), *counts)

    def _term(self, forms: list[_Form], is_verb: bool) -> Term:
        """The name is the least inflected of the usual spellings."""
        spellings: defaultdict[tuple[int, ...], list[_Form]] = defaultdict(list)
        uses = Counter[tuple[int, ...]]()
        for form in sorted(forms, key=lambda form: (-form.uses, form.text)):
            spellings[form.words].append(form)
            uses[form.words] += form.uses
        ranked, total = [words for words, _ in uses.most_common()], uses.total()
        if not is_verb:  # the verb forms of a noun's word are no variants of it
            lemmas, bases = self._lexicon.lemmas, self._lexicon.bases
            ranked = [w for w in ranked if w[1:] or lemmas[w[0]] == bases[w[0]]] or ranked
        length, head = len(ranked[0]), spellings[ranked[0]][0].head
        is_verb &= length == 1
        plain = self._lexicon.lemmas if is_verb else self._lexicon.bases
        ranked.sort(key=lambda words: self._inflection(words[: head + 1], plain))
        usual = [words for words in ranked if len(words) == length]
        best = next((words for words in usual if uses[words] >= _IN_USE * total), usual[0])
        tokens = self._cased(spellings[best])
        # Many uses, and none in the singular, show that a phrase has none: armed forces.
        # A word's singular needs to be the commoner in general text to outweigh that.
        is_attested = is_verb or total < _MANY_USES or best != usual[0]
        if is_attested or length == 1:
            share = _IN_USE if is_attested else 1
            tokens[head] = self._plain_head(tokens, best, head, plain, share)
        texts = ["".join(tokens).strip()]
        for words in ranked:
            is_slip = uses[words] < min(_SLIP_SHARE * total, _NO_SLIP)
            text = "".join(self._cased(spellings[words])).strip()
            if not (is_slip or text in texts or any(self._matches(one, words) for one in texts)):
                texts.append(text)
        return Term(texts[0], tuple(texts[1:]))

    def _inflection(self, words: tuple[int, ...], plain: list[str]) -> int:
        """How many letters the words have that their plain forms lack."""
        pairs = ((self._lexicon.words[word], plain[word]) for word in words)
        oblique = self._lexicon.language.oblique_endings
        return sum(
            max(len(word) - len(base), 1) + word.endswith(oblique)
            for word, base in pairs
            if word != base
        )

    def _plain_head(
        self, tokens: list[str], words: tuple[int, ...], head: int, plain: list[str], share: float
    ) -> str:
        """Raccoons becomes raccoon, if that is a known word and no other word agrees with it."""
        language, written, token = self._lexicon.language, self._lexicon.words, tokens[head]
        text = token.lstrip()
        is_name = not (language.capitalises_nouns or tokens[0].islower() or text.islower())
        inflected = [place for place, word in enumerate(words) if written[word] != plain[word]]
        if inflected != [head] or is_name or text[1:] != text[1:].lower():
            return token
        base = plain[words[head]]
        common, in_use = (general_frequency(word, language.code) for word in (text, base))
        if in_use < max(share * common, 2 * RARE):
            return token
        return token.replace(text, base if text.islower() else base.capitalize())

    def _matches(self, name: str, words: tuple[int, ...]) -> bool:
        """Whether a term list with the name would find this spelling anyway."""
        lexicon = self._lexicon
        found_as = [(lexicon.words[word].lower(), lexicon.matched_as[word]) for word in words]
        return any(
            len(parts) == len(words) and all(map(contains, found_as, parts))
            for parts, _ in spellings_of(name, lexicon.language.code)
        )

    def _cased(self, forms: list[_Form]) -> list[str]:
        """With capitals only if they are the rule inside a sentence."""
        language, inside = self._lexicon.language, sum(form.inside for form in forms)
        share = 0.5 if language.capitalises_nouns else _USUAL
        usual = [form for form in forms if form.inside >= share * inside]
        usual = usual or [max(forms, key=lambda form: form.inside)]
        first, *rest = min(usual, key=lambda form: sum(map(str.isupper, form.text))).tokens
        is_plain = not inside and first.istitle() and all(map(str.islower, rest))
        if is_plain and not language.capitalises_nouns:
            first = usual_spelling(first.strip(), language.code)
        return [first, *rest]
