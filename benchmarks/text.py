"""Text to stimuli beside spaCy's small pipeline, and the share of tags right. About 30 s."""

import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
import spacy

from benchmarks.common import parser, report
from benchmarks.stimuli import CONCEPTS, wikipedia_stimuli
from sortal.evidence.tags import Tag
from sortal.evidence.vocabulary import factorize
from sortal.readers.documents.corpus import read_documents
from sortal.text.taggers.english import tags_of
from sortal.text.taggers.parsed import TAG_OF_UNIVERSAL
from sortal.text.tokens import END_FORM

PIPELINE = "en_core_web_sm"
COARSE = np.zeros(len(Tag), int)
COARSE[[Tag.NOUN, Tag.NAME]], COARSE[[Tag.VERB, Tag.AUXILIARY]] = 1, 2
COARSE[Tag.ADJECTIVE], COARSE[Tag.ADVERB] = 3, 4


def tags_right(data: Path) -> None:
    """Five classes (noun, verb, adjective, adverb, other), on the treebank's own tokens."""
    forms, gold = [], []
    for document in read_documents(data / "corpora/ud-english-ewt.conllu.xz"):
        for sentence in document.parsed:
            forms += [*(token.form for token in sentence), END_FORM]
            gold += [*(TAG_OF_UNIVERSAL[token.upos] for token in sentence), Tag.END]
    gold = np.array(gold)
    right = (COARSE[tags_of(*factorize(forms))] == COARSE[gold])[gold != Tag.END].mean()
    report("Coarse tags right on ud-english-ewt", f"{right:.1%}", ">= 92.5%", right >= 0.925)


def processor_seconds(call: Callable[[], object]) -> float:
    start = time.process_time()
    call()
    return time.process_time() - start


def speed(data: Path) -> None:
    """One process each. Sortal reads the whole corpus; spaCy, once loaded, every 60th document."""
    seconds = processor_seconds(lambda: wikipedia_stimuli(data))
    texts = [document.text for document in read_documents(data / CONCEPTS)]
    ours = sum(len(text.split()) for text in texts) / seconds
    report("Text to stimuli", f"{ours:,.0f} words a second")
    if not spacy.util.is_package(PIPELINE):
        print(f"spaCy is not compared, because its pipeline {PIPELINE} is not installed.")
        return
    sample, pipeline = texts[::60], spacy.load(PIPELINE, exclude=["parser", "ner"])
    seconds = processor_seconds(lambda: list(pipeline.pipe(sample)))
    theirs = sum(len(text.split()) for text in sample) / seconds
    result = f"{ours / theirs:.0f} times as fast as its {theirs:,.0f} words a second"
    report("Beside spaCy", result, ">= 60", ours / theirs >= 60)


if __name__ == "__main__":
    data = parser(__doc__).parse_args().data
    tags_right(data)
    speed(data)
