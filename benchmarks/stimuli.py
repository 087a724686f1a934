"""The Wikipedia corpus and its human categories, as the benchmarks of categories use them."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import groupby
from pathlib import Path

import numpy as np
import pandas as pd

from sortal.evidence.arrays import Bools
from sortal.evidence.stimuli import Stimuli
from sortal.evidence.term import Term
from sortal.pipeline.categories import checked_evidence
from sortal.pipeline.reading import spooled
from sortal.readers.options import DEFAULT_OPTIONS
from sortal.settings import LearnSettings
from sortal.text.gather import gather_evidence
from sortal.text.spool import Spool
from sortal.text.term_evidence import TermEvidence

CONCEPTS = "corpora/wikipedia-concepts.jsonl.xz"
ARTICLES = "corpora/wikipedia-articles.jsonl.xz"
CHILD_DIRECTED = "corpora/child-directed.jsonl.xz"
DEFAULTS = LearnSettings()
FEW_MENTIONS = 20
GOLD_CATEGORIES = {"fountain-lapata": 40, "things": 28, "child-probes": 28}
CORPUS_OF = {"fountain-lapata": CONCEPTS, "things": CONCEPTS, "child-probes": CHILD_DIRECTED}


def read_tsv(path: Path) -> pd.DataFrame:
    return pd.read_csv(path, sep="\t", keep_default_na=False, quoting=3)


def gold_of(data: Path, name: str) -> dict[str, str]:
    table = read_tsv(data / "categories" / f"{name}.tsv")
    return dict(zip(table["term"], table["category"], strict=True))


@contextmanager
def spool_of(corpus: Path) -> Iterator[Spool]:
    with spooled(corpus, None, DEFAULT_OPTIONS, LearnSettings(), None) as (spool, _):
        yield spool


def evidence_for(
    spool: Spool, terms: list[str], settings: LearnSettings = DEFAULTS
) -> TermEvidence:
    listed = [Term(term) for term in sorted(terms)]
    return checked_evidence(
        gather_evidence(spool, listed, settings.text, settings.seed, None), settings
    )


def labelled_evidence(data: Path) -> Iterator[tuple[str, TermEvidence, np.ndarray]]:
    """Each set of human categories by name, its terms' evidence, and each term's category."""
    for corpus, names in groupby(CORPUS_OF, CORPUS_OF.get):
        with spool_of(data / corpus) as spool:
            for name in names:
                gold = gold_of(data, name)
                evidence = evidence_for(spool, list(gold))
                yield name, evidence, np.array([gold[term] for term in evidence.terms])


def with_few_mentions(evidence: TermEvidence) -> TermEvidence:
    return replace(evidence, sample=evidence.sample.thinned(FEW_MENTIONS, 0))


def part_of(evidence: TermEvidence, is_read: Bools) -> TermEvidence:
    """The evidence of some of the sample's documents."""
    sample = evidence.sample
    sample = sample.take(is_read[sample.sentences.document_of[sample.sentence_of_mention]])
    return replace(evidence, sample=sample.of_mentioned_terms())


def wikipedia_stimuli(data: Path) -> Stimuli:
    """The default stimuli of the Fountain-Lapata terms."""
    with spool_of(data / CONCEPTS) as spool:
        return evidence_for(spool, list(gold_of(data, "fountain-lapata")), LearnSettings()).stimuli
