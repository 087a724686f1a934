"""Text that a model has not seen, as stimuli whose terms it is to guess."""

import logging
import os
from concurrent.futures import Executor
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TypeGuard

import numpy as np
import pandas as pd

from sortal.errors import InputError
from sortal.evidence.arrays import Ragged
from sortal.evidence.stimuli import Stimuli
from sortal.evidence.term import Term
from sortal.inputs import CorpusInput
from sortal.model.categories import Terms
from sortal.model.corpus import Corpus, Reading
from sortal.model.parts import Parts
from sortal.pipeline.reading import spooled
from sortal.queries.guess import Guesser
from sortal.queries.names import term_positions
from sortal.readers.options import ReadOptions
from sortal.readers.tables.columns import TEXT, Column
from sortal.readers.tables.table import read_table
from sortal.text.contexts import stimuli_of
from sortal.text.gather import gather_evidence

logger = logging.getLogger(__name__)

_TABLES = {".tsv", ".csv", ".xlsx", ".ods", ".parquet"}
_DESCRIPTION = Column("text", (*TEXT.aliases, "description", "definition"))


def descriptions_in(source: CorpusInput, options: ReadOptions) -> pd.DataFrame | None:
    """The rows of term and text, if the source is a table that has both."""
    is_file = isinstance(source, str | os.PathLike) and _TABLES & set(Path(source).suffixes)
    if is_file or isinstance(source, pd.DataFrame):
        with suppress(InputError):  # it is then a corpus, whose reader names any fault
            return read_table(source, [Column("term"), _DESCRIPTION], options=options)
    return None


def described_terms(model: Parts, table: pd.DataFrame) -> tuple[Stimuli, list[str]]:
    """The descriptions as `guess` reads them, and the described terms that the model lacks."""
    guesser, terms = Guesser(model), term_positions(model, table["term"])
    if (terms < 0).all():
        raise InputError(f"The model has none of the terms described in {table.attrs['source']}.")
    contexts = Ragged.of_rows(guesser.bags(table["text"][terms >= 0]))
    stimuli = Stimuli(guesser.terms, guesser.predictor.words, terms[terms >= 0], contexts)
    return stimuli, sorted(set(table["term"][terms < 0]))


def _is_strings(corpus: object) -> TypeGuard[list[str]]:
    return isinstance(corpus, list | tuple | pd.Series) and all(isinstance(t, str) for t in corpus)


def unseen_mentions(
    model: Parts, corpus: CorpusInput, options: ReadOptions, executor: Executor | None
) -> Stimuli:
    """Each mention's sentence without the term. Sentences that the model has read are left out."""
    settings, terms = model.part(Reading).settings, model.part(Terms)
    contexts = replace(settings.text.contexts, window=None, keep_repeats=False)
    text = replace(settings.text, own_articles=False)
    options, seen = replace(options, language=text.language), model.part(Corpus).seen
    files, texts = (None, corpus) if _is_strings(corpus) else (corpus, None)
    with spooled(files, texts, options, settings, executor, seen) as (spool, read):
        if not read.sentences:
            raise InputError("The model has read every sentence of that text, so none is held out.")
        listed = list(map(Term, terms.names, terms.variants))
        sample = gather_evidence(spool, listed, text, settings.seed, executor).sample
    if read.duplicates:
        logger.info("Sentences left out as read before: %d.", read.duplicates)
    stimuli = stimuli_of(sample, contexts, text.language)
    if not stimuli.contexts.lengths.any():
        raise InputError(
            "No unseen sentence of that text mentions one of the model's terms. For descriptions "
            "that do not name their terms, give a table with the columns 'term' and 'text'."
        )
    return stimuli.take(np.flatnonzero(stimuli.contexts.lengths))
