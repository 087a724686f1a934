"""`sortal.learn`: from text to a model."""

import logging
from collections.abc import Iterable, Mapping
from concurrent.futures import Executor
from dataclasses import asdict, replace
from itertools import compress
from pathlib import Path
from typing import Any, NamedTuple, TypeVar, Unpack

import numpy as np
import pandas as pd

from sortal.corrections.pairs import PinnedPairs, read_pinned_pairs
from sortal.corrections.tables import read_pins, sources_of
from sortal.corrections.text import (
    TermCorrections,
    apart_from_glossaries,
    check_pinnable,
    respelt_by,
    set_aside,
    with_pinned,
)
from sortal.errors import InputError
from sortal.evidence.term import Term
from sortal.evidence.text import TextEvidence
from sortal.files import PathLike
from sortal.inputs import CorpusInput, PinsInput, TableInput, TermsInput
from sortal.keywords import TextAndTermKeywords
from sortal.model.corpus import Corpus, Reading, WordForms
from sortal.model.parts import Part
from sortal.model.pins import Pins
from sortal.model_api import Model
from sortal.pipeline.reading import evidence_in, read_options, spooled
from sortal.pipeline.settings import checked, familiar_words
from sortal.pipeline.terms import without_templates
from sortal.pipeline.vectors import vectors_of
from sortal.queries.names import Inflections
from sortal.readers.documents.corpus import beside
from sortal.readers.options import ReadOptions
from sortal.readers.stop import read_stop_list
from sortal.readers.terms import read_terms
from sortal.readers.vectors import read_vectors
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
from sortal.text.encoder import load_encoder
from sortal.text.wordforms import commonest_lemmas
from sortal.wording import some_of
from sortal.workers import on_one_thread, workers

logger = logging.getLogger(__name__)

Settings = TypeVar("Settings")


class Request(NamedTuple):
    settings: LearnSettings
    options: ReadOptions
    terms: list[Term]
    vectors: pd.DataFrame | None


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
    with (
        workers(executor, jobs) as pool,
        spooled(corpus, texts, options, settings, pool) as (whole, read),
    ):
        spool, read = without_templates(whole, read, pool)
        if terms is None and only != "predicability":
            listed = discover(spool, settings.text.language, pool)
            listed, read = with_pinned(listed, rows, inflections), replace(read, discovered=True)
        listed = respelt_by(glossaries, listed, inflections)
        corrections = TermCorrections(rows, listed, inflections)
        listed = corrections.terms
        given = vectors_of(table, listed, settings.text.language)
        evidence = evidence_in(spool, listed, read, pool)
        seen = whole.hashes(), whole.places()
    # New local workers: the old ones hold the tagger's tables, some 200 MB each.
    with workers(executor, jobs) as pool:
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
        from sortal.pipeline.update.text import updated  # which builds on this module

        return updated(model, None, None, [], glossaries, pool, options, settings)


def request_among(given: Mapping[str, Any]) -> Request:
    """What the arguments of `learn` ask for, checked. A setting has its keyword's name."""
    corpus, terms, ages = given["corpus"], given["terms"], given["age_of_acquisition"]
    options = ReadOptions.among(given)
    values = {
        **given,
        "familiar_words": None if ages is None else familiar_words(ages, given["max_age"]),
        "stop": read_stop_list(given["stop"], beside(corpus, options)),
        "encoder": str(given["encoder"]) if given["encoder"] else None,
    }

    def filled(kind: type[Settings], **parts: object) -> Settings:
        return kind(**{name: (values | parts)[name] for name in kind.__annotations__})

    text = filled(TextSettings, contexts=filled(ContextSettings))
    settings = checked(filled(LearnSettings, text=text, categories=filled(CategorySettings)))
    files = terms, given["stop"], ages, given["vectors"], *sources_of(given.get("pins"))
    options = read_options(options, settings, *files)
    if encoder := settings.categories.encoder:
        load_encoder(encoder)  # so that a wrong name does not wait for the corpus
    listed, table = [] if terms is None else read_terms(terms, beside(corpus, options)), None
    if given["vectors"] is not None:
        if settings.categories.method != "consensus" or settings.only == "predicability":
            raise InputError("--vectors is a view of the consensus method's categories.")
        table = read_vectors(given["vectors"], options)
    return Request(settings, options, listed, table)


def model_of(read: Reading, corpus: Corpus, learnt: Iterable[Part]) -> Model:
    """A model of text: what was learnt, with the evidence and a record of what was read."""
    lemmas = commonest_lemmas(corpus.evidence.sample.sentences)
    read = replace(read, settings=_without_paths(read.settings))
    record = asdict(read)
    summary = {"source": "text", "settings": record.pop("settings"), "read": record}
    summary["settings"]["text"]["contexts"].pop("familiar_words")
    return Model([read, corpus, WordForms(list(lemmas), list(lemmas.values())), *learnt], summary)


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


def _without_paths(settings: LearnSettings) -> LearnSettings:
    """An encoder or a spaCy pipeline may be a folder, and a model holds no absolute path."""
    text, wanted = settings.text, settings.categories
    kind, colon, pipeline = (text.tagger or "").partition(":")
    if Path(pipeline).is_absolute():
        text = replace(text, tagger=kind + colon + Path(pipeline).name)
    if wanted.encoder and Path(wanted.encoder).is_absolute():
        wanted = replace(wanted, encoder=Path(wanted.encoder).name)
    return replace(settings, text=text, categories=wanted)
