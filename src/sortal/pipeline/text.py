"""`sortal.learn`: from text to a model."""

import logging
from collections.abc import Iterable
from concurrent.futures import Executor
from dataclasses import replace
from itertools import compress
from typing import Unpack

import numpy as np

from sortal.corrections.pairs import PinnedPairs, read_pinned_pairs
from sortal.corrections.tables import read_pins
from sortal.corrections.text import (
    TermCorrections,
    apart_from_glossaries,
    check_pinnable,
    respelt_by,
    set_aside,
    with_pinned,
)
from sortal.errors import InputError
from sortal.evidence.text import TextEvidence
from sortal.files import PathLike
from sortal.inputs import CorpusInput, PinsInput, TableInput, TermsInput
from sortal.keywords import TextAndTermKeywords
from sortal.model.corpus import Corpus
from sortal.model.parts import Part
from sortal.model.pins import Pins
from sortal.model_api import Model
from sortal.pipeline.reading import evidence_in, spooled
from sortal.pipeline.request import request_among
from sortal.pipeline.terms import without_templates
from sortal.pipeline.text_model import model_of
from sortal.pipeline.update.text import updated
from sortal.pipeline.vectors import vectors_of
from sortal.queries.names import Inflections
from sortal.settings import (
    PAPERS_MAX_AGE,
    CategorySettings,
    ContextSettings,
    LearnSettings,
    Method,
    Only,
    TextSettings,
)
from sortal.signatures import taking
from sortal.terms.discovery import discover
from sortal.wording import some_of
from sortal.workers import on_one_thread, workers

logger = logging.getLogger(__name__)


@taking(TextAndTermKeywords)
def learn(
    corpus: CorpusInput | None = None,
    *,
    texts: Iterable[str] | None = None,
    terms: TermsInput | None = None,
    pins: PinsInput | None = None,
    stop: PathLike | Iterable[str] | None = None,
    categories: int | None = None,
    feature_types: int | None = None,
    method: Method = CategorySettings.method,
    only: Only | None = None,
    language: str = TextSettings.language,
    tagger: str | None = None,
    encoder: PathLike | None = None,
    vectors: TableInput | None = None,
    window: int | None = ContextSettings.window,
    max_mentions: int = TextSettings.max_mentions,
    only_nouns_verbs_adjectives: bool = False,
    age_of_acquisition: TableInput | None = None,
    max_age: float = PAPERS_MAX_AGE,
    own_articles: bool = False,
    keep_repeats: bool = False,
    keep_duplicates: bool = False,
    sweeps: int | None = None,
    chains: int | None = None,
    seed: int = LearnSettings.seed,
    jobs: int | None = None,
    executor: Executor | None = None,
    **reading: Unpack[TextAndTermKeywords],
) -> Model:
    """Learn categories, feature types and predicability from text.

    Args:
        texts: Strings, each a document, in place of `corpus`.
        terms: Strings, a file or a data frame. Without it, the terms are found in the text.
        pins: A table of term and label, or of object, predicate and verdict; a mapping from
            term to label; or a list of those.
        stop: A file or strings: words and patterns to ignore, as terms and as features.
        categories: How many categories. By default, the data decide.
        feature_types: How many feature types. By default, the data decide.
        method: "consensus"; the BCF paper's "bcf", "bayescat" or "strudel"; or "nonparametric".
        only: "categories" or "predicability", to learn just that half.
        encoder: A sentence-transformers model, by name or folder, as one more view.
        vectors: A table of term and numbers, from any source, as one more view.
        window: Content words on either side of a mention. None takes the whole sentence.
        max_mentions: The most mentions that are sampled for a term.
        only_nouns_verbs_adjectives: Leave names out of the contexts.
        age_of_acquisition: A table of word and age. Only words learnt by `max_age` count.
        max_age: The cut-off, in years.
        own_articles: Use every sentence of a document that is titled by a term.
        keep_repeats: Let a term's other uses stand in its context.
        keep_duplicates: Count a sentence as often as it occurs, and keep template sentences.
        sweeps: Sweeps of each sampler's chain.
        chains: How many chains.
    """
    settings, options, listed, table = request_among({**locals(), **reading})
    tables = read_pins(pins, options.encoding)
    check_pinnable(tables, settings)
    rows, glossaries = apart_from_glossaries(tables)
    inflections = Inflections.in_language(settings.text.language)
    # Now, so that a faulty row does not wait for the corpus.
    TermCorrections(rows, listed or with_pinned([], rows, inflections), inflections)
    with workers(executor, jobs) as pool:
        with spooled(corpus, texts, options, settings, pool) as (whole, read):
            spool, read = without_templates(whole, read, pool)
            if terms is None and only != "predicability":
                listed = discover(spool, settings.text.language, pool)
                listed, read = (
                    with_pinned(listed, rows, inflections),
                    replace(read, discovered=True),
                )
            listed = respelt_by(glossaries, listed, inflections)
            corrections = TermCorrections(rows, listed, inflections)
            listed = corrections.terms
            given = vectors_of(table, listed, settings.text.language)
            evidence = evidence_in(spool, listed, read, pool)
            seen = whole.hashes(), whole.places()
        report_unmentioned(evidence, settings)
        if read.discovered:  # a pinned name that the text never has is a slip
            mentioned = list(compress(listed, evidence.mention_counts))
            TermCorrections(rows, mentioned, inflections)
        held = corrections.pins(evidence, settings)
        evidence, aside = set_aside(evidence, held)
        stored = Corpus([term.variants for term in listed], evidence, *seen, given)
        pinned_pairs = read_pinned_pairs(rows.of_pairs, evidence.pairs, inflections)
        parts = on_one_thread(_learn_parts, stored, held, pinned_pairs, settings, pool)
        model = model_of(read, stored, parts + aside)
        if not glossaries.of_terms:
            return model
        return updated(model, None, None, [], glossaries, pool, options, settings)


def report_unmentioned(evidence: TextEvidence, settings: LearnSettings) -> None:
    terms = evidence.sample.terms
    uses = np.bincount(evidence.sample.mentions.term_ids, minlength=len(terms))
    missing = [term for term, count in zip(terms, uses, strict=True) if not count]
    if len(missing) == len(terms) and settings.only != "predicability":
        raise InputError(
            f"No term was found in the corpus: it never mentions {some_of(missing)}. "
            "Terms match as nouns, in their own spelling or their plurals."
        )
    if missing:
        logger.warning("Terms with no mention (%d): %s.", len(missing), some_of(missing))


def _learn_parts(
    corpus: Corpus,
    pins: Pins,
    pinned_pairs: PinnedPairs,
    settings: LearnSettings,
    executor: Executor | None,
) -> list[Part]:
    # Imported here, so that bad input is refused before Numba loads.
    from sortal.pipeline.categories import learn_categories
    from sortal.pipeline.pairs import PairSettings, learn_predicability
    from sortal.pipeline.predicability import predicate_meanings, with_loans

    evidence, parts = corpus.evidence, []
    if settings.only != "predicability":
        parts += learn_categories(corpus, settings, pins, None, executor)
    if pins != Pins():
        parts.append(pins)
    if settings.only == "categories":
        return parts
    if len(evidence.pairs.counts):
        wanted, encoder = PairSettings(seed=settings.seed), settings.categories.encoder
        meanings = predicate_meanings(evidence.pairs, encoder)
        (part,) = learn_predicability(evidence.pairs, wanted, executor, pinned_pairs, meanings)
        return [*parts, with_loans(part, parts, encoder)]
    problem = "No adjective or verb was found with a noun, so there is no predicability"
    if settings.only:
        raise InputError(f"{problem}. Outside English and German, that needs `--tagger spacy`.")
    logger.info("%s. Outside English and German, that needs --tagger spacy.", problem)
    return parts
