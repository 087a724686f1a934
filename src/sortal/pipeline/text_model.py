"""Putting the parts of a model of text together."""

from collections.abc import Iterable
from dataclasses import asdict, replace
from pathlib import Path

from sortal.model.corpus import Corpus, Reading, WordForms
from sortal.model.parts import Part
from sortal.model_api import Model
from sortal.settings import (
    LearnSettings,
)
from sortal.text.wordforms import commonest_lemmas


def model_of(read: Reading, corpus: Corpus, learnt: Iterable[Part]) -> Model:
    """A model of text: what was learnt, with the evidence and a record of what was read."""
    lemmas = commonest_lemmas(corpus.evidence.sample.sentences)
    read = replace(read, settings=_without_paths(read.settings))
    record = asdict(read)
    summary = {"source": "text", "settings": record.pop("settings"), "read": record}
    summary["settings"]["text"]["contexts"].pop("familiar_words")
    return Model([read, corpus, WordForms(list(lemmas), list(lemmas.values())), *learnt], summary)


def _without_paths(settings: LearnSettings) -> LearnSettings:
    """An encoder or a spaCy pipeline may be a folder, and a model holds no absolute path."""
    text, wanted = settings.text, settings.categories
    kind, colon, pipeline = (text.tagger or "").partition(":")
    if Path(pipeline).is_absolute():
        text = replace(text, tagger=kind + colon + Path(pipeline).name)
    if wanted.encoder and Path(wanted.encoder).is_absolute():
        wanted = replace(wanted, encoder=Path(wanted.encoder).name)
    return replace(settings, text=text, categories=wanted)
