import numpy as np

from sortal.evidence.mentions import MentionSample
from sortal.evidence.term import Term
from sortal.readers.documents.document import Document
from sortal.text.matching import TermMatcher
from sortal.text.phrases import Phrases
from sortal.text.taggers.choice import tagger_named


def tagged(text, language="en"):
    return tagger_named(None, language)([Document(text, "text")]).sentences


def sample_of(text, terms, language="en"):
    sentences = tagged(text, language)
    terms = [term if isinstance(term, Term) else Term(term) for term in terms]
    mentions = TermMatcher.fitted_to(sentences, terms, language).find(sentences)
    return MentionSample([term.name for term in terms], sentences, mentions)


def phrases_of(text, terms=()):
    sample = sample_of(text, terms)
    return Phrases.of(sample.sentences, sample.mentions, sample.terms)


def names_at(phrases, tokens):
    return [phrases.names[name] for name in phrases.name_of[np.asarray(tokens)]]


def cells(counts):
    rows = zip(counts.seen.row_of_value(), counts.seen.values, strict=True)
    return {f"{counts.objects[row]} {counts.predicates[column]}" for row, column in rows}
