"""The arguments of `learn` and `develop`, checked, with the lists that they name."""

from collections.abc import Mapping
from typing import Any, NamedTuple, TypeVar

import pandas as pd

from sortal.corrections.tables import sources_of
from sortal.errors import InputError
from sortal.evidence.term import Term
from sortal.pipeline.reading import read_options
from sortal.pipeline.settings import checked, familiar_words
from sortal.readers.documents.corpus import beside
from sortal.readers.options import ReadOptions
from sortal.readers.stop import read_stop_list
from sortal.readers.terms import read_terms
from sortal.readers.vectors import read_vectors
from sortal.settings import (
    CategorySettings,
    ContextSettings,
    LearnSettings,
    TextSettings,
)
from sortal.text.encoder import load_encoder

Settings = TypeVar("Settings")


class Request(NamedTuple):
    settings: LearnSettings
    options: ReadOptions
    terms: list[Term]
    vectors: pd.DataFrame | None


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
