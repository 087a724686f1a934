"""Reading more text into a model's evidence."""

import logging
from collections.abc import Iterable
from concurrent.futures import Executor
from dataclasses import replace

import numpy as np

from sortal.evidence.arrays import Hashes
from sortal.evidence.term import Term
from sortal.evidence.text import TextEvidence
from sortal.inputs import CorpusInput
from sortal.model.corpus import Corpus, Reading
from sortal.model.parts import Parts
from sortal.pipeline.reading import evidence_in, spooled
from sortal.pipeline.terms import without_templates
from sortal.pipeline.update.evidence import stored_evidence
from sortal.pipeline.update.terms import with_discovered
from sortal.readers.options import ReadOptions
from sortal.settings import LearnSettings
from sortal.wording import counted

logger = logging.getLogger(__name__)

_SUMMED = ("documents", "sentences", "words", "duplicates", "templates")


def read_more(
    model: Parts,
    corpus: CorpusInput | None,
    texts: Iterable[str] | None,
    terms: list[Term],
    options: ReadOptions,
    settings: LearnSettings,
    executor: Executor | None,
) -> tuple[Reading, Corpus]:
    """All the evidence about the terms: the model's, and that of the sentences that are new."""
    seen, read, new = model.part(Corpus).seen, model.part(Reading), []
    places = model.part(Corpus).seen_places
    if corpus is not None or texts is not None:
        with spooled(corpus, texts, options, settings, executor, seen, places) as (whole, more):
            news = counted(more.sentences, "new sentence")
            logger.info("Read %s, and passed over %s seen before.", news, f"{more.duplicates:,}")
            if whole.shards:
                spool, more = without_templates(whole, more, executor)
                if read.discovered:
                    growth = more.sentences / max(read.sentences, 1)
                    terms = with_discovered(terms, spool, growth, settings.text.language, executor)
                earlier = [model.part(Corpus).evidence.sample.sentences]
                new = [
                    evidence_in(spool, terms, replace(read, settings=settings), executor, earlier)
                ]
                seen, read = _joined(seen, whole.hashes()), _summed(read, more)
                places = None if places is None else _joined(places, whole.places())
    evidence = stored_evidence(model, terms, settings)
    if new:
        evidence = TextEvidence.merge([evidence, *new], settings.text.max_mentions, settings.seed)
    variants = [term.variants for term in terms]
    stored = Corpus(variants, evidence, seen, places, model.part(Corpus).vectors)
    return replace(read, settings=settings), stored


def _joined(old: Hashes, new: Hashes) -> Hashes:
    hashes = np.concatenate([old, new])
    hashes.sort()
    return hashes


def _summed(read: Reading, more: Reading) -> Reading:
    return replace(
        read,
        **{name: getattr(read, name) + getattr(more, name) for name in _SUMMED},
        skipped=sorted({*read.skipped, *more.skipped}),
        template_examples=read.template_examples or more.template_examples,
    )
