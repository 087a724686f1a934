"""`sortal.find_terms`, and the steps between reading and gathering that `learn` shares with it."""

from collections.abc import Iterable
from concurrent.futures import Executor
from dataclasses import replace
from functools import partial
from typing import Unpack

import numpy as np
import pandas as pd

from sortal.arguments import check_count
from sortal.evidence.tags import Tag
from sortal.evidence.term import Term
from sortal.files import PathLike
from sortal.inputs import CorpusInput
from sortal.keywords import TextKeywords
from sortal.model.corpus import Reading
from sortal.pipeline.reading import read_options, spooled
from sortal.pipeline.settings import checked
from sortal.readers.documents.corpus import beside
from sortal.readers.options import ReadOptions
from sortal.readers.stop import read_stop_list
from sortal.settings import LearnSettings, TextSettings
from sortal.signatures import taking
from sortal.terms.candidates import Candidates
from sortal.terms.discovery import learnable, whole
from sortal.terms.synonyms import likely_synonyms
from sortal.terms.usage import mentions_and_documents
from sortal.terms.vocabulary import Vocabulary, from_candidates
from sortal.text.spool import Spool
from sortal.text.templates import drop_templates
from sortal.workers import workers


@taking(TextKeywords)
def find_terms(
    corpus: CorpusInput | None = None,
    *,
    texts: Iterable[str] | None = None,
    top: int | None = None,
    all: bool = False,
    stop: PathLike | Iterable[str] | None = None,
    language: str = TextSettings.language,
    tagger: str | None = None,
    jobs: int | None = None,
    executor: Executor | None = None,
    **reading: Unpack[TextKeywords],
) -> pd.DataFrame:
    """The terms that `learn` would find, best first.

    The columns are term, variants, mentions, documents, score (the chance of being a term),
    word_class and suggested_synonyms. Edit the table, and pass it to `learn` as `terms`.

    Args:
        texts: Strings, each a document, in place of `corpus`.
        top: How many terms. By default, as many as `learn` takes.
        all: The field's whole vocabulary, with its rare terms, adjectives and verbs.
        stop: A file or strings: words and patterns to ignore.
    """
    options = ReadOptions.among(reading)
    if top is not None:
        check_count("--top", top)
    stopped = read_stop_list(stop, beside(corpus, options))
    settings = checked(LearnSettings(TextSettings(language, tagger, stop=stopped)))
    language = settings.text.language
    options = read_options(options, settings, stop)
    with workers(executor, jobs) as pool, spooled(corpus, texts, options, settings, pool) as read:
        spool, _ = drop_templates(read[0], pool)
        terms, notes = from_candidates(spool, language, pool, partial(_listed, top=top, all=all))
        mentions, documents = mentions_and_documents(spool, terms, language, all, pool)
    return pd.DataFrame(
        {
            "term": [term.name for term in terms],
            "variants": ["; ".join(term.variants) for term in terms],
            "mentions": mentions,
            "documents": documents,
            **notes,
        }
    )


def _listed(
    candidates: Candidates, top: int | None, all: bool
) -> tuple[list[Term], dict[str, list[object]]]:
    """The terms, and the columns that only their candidates can fill."""
    vocabulary = Vocabulary.of(candidates)
    found = whole(vocabulary, top) if all else learnable(vocabulary, top)
    ids = list(found)
    alike = likely_synonyms(candidates, np.array(ids))
    return list(found.values()), {
        "score": vocabulary.scores[ids].tolist(),
        "word_class": [Tag(tag).name.lower() for tag in candidates.classes[ids]],
        "suggested_synonyms": ["; ".join(found[other].name for other in alike[one]) for one in ids],
    }


def without_templates(
    spool: Spool, read: Reading, executor: Executor | None
) -> tuple[Spool, Reading]:
    """The spool and its record, less the templates. Take the hashes seen from the first spool."""
    if read.settings.text.keep_duplicates:
        return spool, read
    spool, (dropped, examples) = drop_templates(spool, executor)
    sentences = read.sentences - dropped
    return spool, replace(read, sentences=sentences, templates=dropped, template_examples=examples)
