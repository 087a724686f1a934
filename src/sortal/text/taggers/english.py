"""The fast English tagger: a lexicon, then rules on neighbours, for a whole batch at once."""

from collections.abc import Sequence

import numpy as np

from sortal.evidence.arrays import Bools, Ints
from sortal.evidence.tags import Tag, is_one_of
from sortal.readers.documents.document import Document
from sortal.text.capitals import in_usual_case
from sortal.text.taggers.english_lexicon import TAG_BITS, Trait, lemma_of, traits_of
from sortal.text.taggers.tagged import Tagged
from sortal.text.tokens import tokenize

_NOMINAL = (Tag.NOUN, Tag.NAME)
_PHRASE_ENDS = (Tag.END, Tag.PUNCTUATION, Tag.CONJUNCTION)


def tag_english(documents: Sequence[Document]) -> Tagged:
    tokens = tokenize(documents, "en")
    tags = tags_of(*in_usual_case(tokens.forms, tokens.form_of, "en"))
    return Tagged(tokens.tagged(tags, lemma_of, documents))


def tags_of(forms: list[str], form_of: Ints) -> Ints:
    """A tag for each token of a run of sentences."""
    traits = traits_of(forms).take(form_of)
    tags = (traits & TAG_BITS).astype(np.uint8)
    traits[_needs_verb(tags, traits)] |= Trait.NEEDS_VERB.value
    rules = (
        (Tag.NAME, traits & Trait.CAPITALISED.value != 0, _is_name),
        (Tag.AUXILIARY, traits & Trait.CLITIC_S.value != 0, _stands_for_is),
        (Tag.NOUN, traits & Trait.MODAL.value != 0, _is_noun_not_modal),
        (Tag.NOUN, tags == Tag.VERB, _is_noun_not_verb),
        (Tag.VERB, traits & Trait.MAY_BE_VERB.value != 0, _is_verb_not_noun),
        (Tag.NOUN, tags == Tag.ADJECTIVE, _is_noun_not_adjective),
    )
    for new_tag, applies, rule in rules:
        candidates = np.flatnonzero(applies & (tags != Tag.NAME))
        near = [_Neighbour(tags, traits, candidates + step) for step in range(-2, 2)]
        tags[candidates[rule(*near)]] = new_tag
    return tags


def _needs_verb(tags: Ints, traits: Ints) -> Bools:
    ends = np.flatnonzero(tags == Tag.END)
    verbs = np.diff(np.cumsum(is_one_of(tags, Tag.VERB, Tag.AUXILIARY))[ends], prepend=0)
    has_full_stop = traits[ends - 1] & Trait.FULL_STOP.value != 0
    return np.repeat((verbs == 0) & has_full_stop, np.diff(ends, prepend=-1))


class _Neighbour:
    """The tokens at one distance from those that a rule looks at."""

    def __init__(self, tags: Ints, traits: Ints, positions: Ints) -> None:
        # The last token is Tag.END, so wrapping round puts one before the first sentence too.
        self._tags = tags.take(positions, mode="wrap")
        self._traits = traits.take(positions, mode="wrap")

    def tagged(self, *tags: Tag) -> Bools:
        return is_one_of(self._tags, *tags)

    def has(self, traits: Trait) -> Bools:
        return self._traits & traits.value != 0

    @property
    def plural_noun(self) -> Bools:
        return self.tagged(Tag.NOUN) & self.has(Trait.ENDS_IN_S)

    @property
    def singular_noun(self) -> Bools:
        return self.tagged(Tag.NOUN) & ~self.has(Trait.ENDS_IN_S)


def _is_name(earlier: _Neighbour, before: _Neighbour, word: _Neighbour, after: _Neighbour) -> Bools:
    opens = before.tagged(Tag.END) | before.has(Trait.OPENER)
    opens |= before.tagged(Tag.PUNCTUATION) & earlier.tagged(Tag.END)
    open_class = word.tagged(Tag.NOUN, Tag.VERB, Tag.ADJECTIVE, Tag.ADVERB)
    name_follows = after.has(Trait.CAPITALISED) & ~after.tagged(Tag.PRONOUN, Tag.DETERMINER)
    acts_alone = after.tagged(Tag.VERB, Tag.POSSESSIVE) | after.has(Trait.ENDS_IN_S) & after.has(
        Trait.MAY_BE_VERB
    )
    known_name = word.has(Trait.KNOWN_NAME) & ~word.has(Trait.ENDS_IN_S)
    first_is_name = word.tagged(Tag.NOUN) & name_follows | known_name & (name_follows | acts_alone)
    month_or_modal = word.has(Trait.MODAL) & ~opens
    # The WHO and IT are names, but a stressed NOT is none.
    is_nominal = open_class | word.tagged(Tag.PRONOUN) | before.has(Trait.ARTICLE)
    abbreviation = word.has(Trait.ALL_CAPITALS) & is_nominal
    return open_class & (~opens | first_is_name) | month_or_modal | abbreviation


def _stands_for_is(_: _Neighbour, before: _Neighbour, __: _Neighbour, after: _Neighbour) -> Bools:
    return before.tagged(Tag.PRONOUN, Tag.ADVERB) | after.has(Trait.ARTICLE)


def _is_noun_not_modal(
    _: _Neighbour, before: _Neighbour, __: _Neighbour, after: _Neighbour
) -> Bools:
    return before.has(Trait.ARTICLE) | after.has(Trait.OF)


def _is_noun_not_verb(
    earlier: _Neighbour, before: _Neighbour, word: _Neighbour, after: _Neighbour
) -> Bools:
    """The bear, a saw, wolves and bears."""
    present = ~word.has(Trait.PAST | Trait.ENDS_IN_ING)
    third_person = word.has(Trait.ENDS_IN_S)
    determined = before.has(Trait.ARTICLE) | before.tagged(Tag.POSSESSIVE)
    after_preposition = before.tagged(Tag.PREPOSITION) & ~before.has(Trait.TO)
    takes_object = after.tagged(Tag.DETERMINER, Tag.PRONOUN, Tag.NUMBER, Tag.NAME)
    modifies = after.tagged(*_NOMINAL, Tag.ADJECTIVE)
    is_subject = after.tagged(Tag.AUXILIARY) & ~before.tagged(Tag.PRONOUN, Tag.AUXILIARY)
    is_subject &= ~before.has(Trait.TO) & ~after.has(Trait.ENDS_IN_ING)
    described = (before.tagged(Tag.ADJECTIVE) | after_preposition) & ~takes_object
    listed = before.has(Trait.COMMA) | before.tagged(Tag.CONJUNCTION)
    listed &= earlier.tagged(Tag.NOUN) | earlier.has(Trait.COMMA)
    listed &= after.tagged(*_PHRASE_ENDS)
    ends_compound = before.singular_noun & ~third_person & ~takes_object & ~modifies
    plural_in_place = third_person & (
        before.tagged(Tag.END, Tag.VERB, Tag.NUMBER) & ~takes_object
        | before.tagged(Tag.CONJUNCTION) & earlier.plural_noun & ~takes_object & ~modifies
    )
    as_present = determined | described | is_subject | listed | ends_compound | plural_in_place
    as_past = determined & ~modifies & ~after.tagged(Tag.CONJUNCTION)
    as_past |= word.has(Trait.ONLY_PAST) & (determined | described | is_subject | listed)
    as_gerund = (determined | before.tagged(Tag.ADJECTIVE)) & ~modifies & ~takes_object
    as_gerund |= is_subject | listed | after_preposition & after.tagged(*_PHRASE_ENDS)
    return np.select([present, word.has(Trait.PAST)], [as_present, as_past], as_gerund)


def _is_verb_not_noun(
    earlier: _Neighbour, before: _Neighbour, word: _Neighbour, after: _Neighbour
) -> Bools:
    """To train, they duck, hammer the nail, the owl hunts."""
    object_follows = after.has(Trait.ARTICLE | Trait.OBJECT)
    inside_phrase = before.tagged(Tag.DETERMINER, Tag.ADJECTIVE, Tag.POSSESSIVE, Tag.NUMBER)
    inside_phrase |= before.tagged(Tag.PREPOSITION, Tag.VERB) & ~before.has(Trait.TO)
    stays_noun = after.has(Trait.OF) | after.tagged(Tag.AUXILIARY)
    infinitive = before.has(Trait.TO) & (
        earlier.has(Trait.TAKES_INFINITIVE) | ~after.tagged(*_PHRASE_ENDS) & ~stays_noun
    )
    modal = before.has(Trait.MODAL) & ~before.tagged(*_NOMINAL)
    modal |= earlier.has(Trait.MODAL | Trait.SUBJECT) & before.tagged(Tag.ADVERB, Tag.OTHER)
    as_base = modal | before.has(Trait.SUBJECT) | infinitive & word.tagged(Tag.NOUN)
    as_base |= (
        object_follows & ~inside_phrase & ~before.singular_noun & ~before.tagged(Tag.AUXILIARY)
    )
    as_base |= before.plural_noun & word.tagged(Tag.NOUN) & ~stays_noun
    as_third_person = before.has(Trait.SINGULAR_SUBJECT) | object_follows & ~inside_phrase
    follows_subject = earlier.has(Trait.INDEFINITE)
    follows_subject |= word.has(Trait.NEEDS_VERB) & earlier.tagged(Tag.DETERMINER, Tag.ADJECTIVE)
    as_third_person |= before.singular_noun & follows_subject & ~stays_noun
    return np.where(word.has(Trait.ENDS_IN_S), as_third_person, as_base)


def _is_noun_not_adjective(
    _: _Neighbour, before: _Neighbour, word: _Neighbour, after: _Neighbour
) -> Bools:
    """The ostrich is, a cherry on top."""
    phrase_ends = after.tagged(Tag.AUXILIARY, Tag.PREPOSITION, Tag.POSSESSIVE, Tag.END)
    return before.has(Trait.ARTICLE) & phrase_ends & ~word.has(Trait.COMPARED)
