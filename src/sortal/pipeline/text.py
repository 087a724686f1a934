"""`sortal.learn`: from text to a model."""

import logging
import os
from collections.abc import Iterable
from concurrent.futures import Executor
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import numpy as np

from sortal.corrections.categories import Scheme, category_pins
from sortal.corrections.pairs import Marks
from sortal.corrections.tables import read_pins, sources_of
from sortal.errors import InputError
from sortal.evidence.text import TextEvidence
from sortal.model.corpus import Corpus, Reading, WordForms
from sortal.model.parts import Part
from sortal.model.pins import Pins
from sortal.model_api import Model
from sortal.pipeline.pinning import check_pinnable, marks_in_text, mentioned, set_aside, with_pinned
from sortal.pipeline.reading import spooled
from sortal.pipeline.settings import checked, familiar_words
from sortal.pipeline.terms import without_templates
from sortal.readers.documents.corpus import beside
from sortal.readers.options import ReadOptions
from sortal.readers.terms import read_terms
from sortal.settings import (
    PAPERS_MAX_AGE,
    CategorySettings,
    ContextSettings,
    LearnSettings,
    Method,
    Only,
    TextSettings,
)
from sortal.terms.discovery import discover
from sortal.text.encoder import load_encoder
from sortal.text.gather import gather_evidence
from sortal.text.wordforms import commonest_lemmas
from sortal.wording import some_of
from sortal.workers import on_one_thread, workers

logger = logging.getLogger(__name__)


def learn(
    corpus: Any = None,
    *,
    texts: Iterable[str] | None = None,
    terms: Any = None,
    pins: Any = None,
    categories: int | None = None,
    feature_types: int | None = None,
    method: Method = CategorySettings.method,
    only: Only | None = None,
    language: str = TextSettings.language,
    tagger: str | None = None,
    encoder: str | None = None,
    window: int | None = ContextSettings.window,
    max_mentions: int = TextSettings.max_mentions,
    only_nouns_verbs_adjectives: bool = False,
    age_of_acquisition: Any = None,
    max_age: float = PAPERS_MAX_AGE,
    own_articles: bool = False,
    keep_repeats: bool = False,
    sweeps: int | None = None,
    chains: int | None = None,
    seed: int = LearnSettings.seed,
    jobs: int | None = None,
    executor: Executor | None = None,
    **reading: Any,
) -> Model:
    """Learn categories, feature types and predicability from text.

    `corpus` is a file, a folder, a list of those, or a data frame; or pass `texts`, strings.
    `terms` is a list of strings, a file or a data frame; without it, the terms are found in the
    text. `pins` is a table of term and label, or of object, predicate and verdict, or a list of
    those. The other keywords are the options of `sortal learn`, and `window=None` takes whole
    sentences. The work goes to `executor`, or else to `jobs` local processes.
    """
    familiar = None if age_of_acquisition is None else familiar_words(age_of_acquisition, max_age)
    contexts = ContextSettings(window, only_nouns_verbs_adjectives, familiar, keep_repeats)
    settings = checked(
        LearnSettings(
            TextSettings(language, tagger, max_mentions, own_articles, contexts),
            CategorySettings(
                method, categories, feature_types, sweeps, chains, encoder and str(encoder)
            ),
            only,
            seed,
        )
    )
    options = read_options(reading, settings, terms, age_of_acquisition, *sources_of(pins))
    listed = [] if terms is None else read_terms(terms, beside(corpus, options))
    rows = read_pins(pins, options.encoding)
    check_pinnable(rows, settings)
    if encoder and only != "predicability":
        load_encoder(str(encoder))  # now, so that a wrong name does not wait for the corpus
    held = category_pins(rows.of_terms, listed or with_pinned([], rows), Scheme())
    with (
        workers(executor, jobs) as pool,
        spooled(corpus, texts, options, settings, pool) as (whole, read),
    ):
        spool, read = without_templates(whole, read, pool)
        if terms is None and only != "predicability":
            listed = discover(spool, settings.text.language, None, pool).terms
            listed, read = with_pinned(listed, rows), replace(read, discovered=True)
        listed.sort(key=lambda term: term.name)
        evidence = gather_evidence(spool, listed, settings.text, seed, pool)
    # New local workers: the old ones hold the tagger's tables, some 200 MB each.
    with workers(executor, jobs) as pool:
        _report_unmentioned(evidence, settings)
        if read.discovered:
            held = category_pins(rows.of_terms, mentioned(listed, evidence), Scheme())
        evidence, aside = set_aside(evidence, held)
        stored = Corpus([term.variants for term in listed], evidence, whole.hashes)
        marks = marks_in_text(rows.of_pairs, evidence, None)
        parts = on_one_thread(_learn_parts, stored, held, marks, settings, pool)
    return model_of(read, stored, parts + aside)


def model_of(read: Reading, corpus: Corpus, learnt: Iterable[Part]) -> Model:
    """A model of text: what was learnt, with the evidence and a record of what was read."""
    lemmas = commonest_lemmas(corpus.evidence.sample.sentences)
    read = replace(read, settings=_without_paths(read.settings))
    record = asdict(read)
    summary = {"source": "text", "settings": record.pop("settings"), "read": record}
    summary["settings"]["text"]["contexts"].pop("familiar_words")
    return Model([read, corpus, WordForms(list(lemmas), list(lemmas.values())), *learnt], summary)


def read_options(reading: dict[str, Any], settings: LearnSettings, *lists: Any) -> ReadOptions:
    """A term list that lies in the corpus's folder is not part of the corpus."""
    options = ReadOptions(language=settings.text.language, **reading)
    files = [Path(source) for source in lists if isinstance(source, str | os.PathLike)]
    return replace(options, ignore=(*options.ignore, *files))


def _report_unmentioned(evidence: TextEvidence, settings: LearnSettings) -> None:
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
    corpus: Corpus, pins: Pins, marks: Marks, settings: LearnSettings, executor: Executor | None
) -> list[Part]:
    # Imported here, so that bad input is refused before Numba loads.
    from sortal.pipeline.categories import learn_categories
    from sortal.pipeline.pairs import PairSettings, learn_predicability
    from sortal.pipeline.steering import pinned_categories

    evidence, parts = corpus.evidence, []
    if pins != Pins():
        parts += pinned_categories(corpus, pins, settings, executor)
    elif settings.only != "predicability":
        parts += learn_categories(evidence, corpus.terms, settings, executor)
    if settings.only == "categories":
        return parts
    if len(evidence.pairs.counts):
        wanted = PairSettings(seed=settings.seed)
        return [*parts, *learn_predicability(evidence.pairs, wanted, executor, marks)]
    problem = "No adjective or verb was found with a noun, so there is no predicability"
    if settings.only:
        raise InputError(f"{problem}. Outside English and German, that needs --tagger spacy.")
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
