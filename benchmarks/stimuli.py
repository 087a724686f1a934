"""The Wikipedia corpus and its human categories, as the benchmarks of categories use them."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pandas as pd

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
GOLD_CATEGORIES = {"fountain-lapata": 40, "things": 28}


def read_tsv(path: Path) -> pd.DataFrame:
    return pd.read_csv(path, sep="\t", keep_default_na=False, quoting=3)


def gold_of(data: Path, name: str) -> dict[str, str]:
    table = read_tsv(data / "categories" / f"{name}.tsv")
    return dict(zip(table["term"], table["category"], strict=True))


@contextmanager
def spool_of(corpus: Path) -> Iterator[Spool]:
    with spooled(corpus, None, DEFAULT_OPTIONS, LearnSettings(), None) as (spool, _):
        yield spool


def evidence_for(spool: Spool, terms: list[str], settings: LearnSettings) -> TermEvidence:
    listed = [Term(term) for term in sorted(terms)]
    return checked_evidence(
        gather_evidence(spool, listed, settings.text, settings.seed, None), settings
    )


def wikipedia_stimuli(data: Path) -> Stimuli:
    """The default stimuli of the Fountain-Lapata terms."""
    with spool_of(data / CONCEPTS) as spool:
        return evidence_for(spool, list(gold_of(data, "fountain-lapata")), LearnSettings()).stimuli
