"""The tagger for a `--tagger` value."""

from functools import partial

from sortal.errors import InputError
from sortal.text.taggers.english import tag_english
from sortal.text.taggers.lemmas import tag_by_lemmas
from sortal.text.taggers.spacy_pipeline import tag_with_spacy
from sortal.text.taggers.tagged import Tagger


def tagger_named(name: str | None, language: str) -> Tagger:
    """`fast`, `lemmas`, `spacy` or `spacy:PIPELINE`; by default the fastest for the language."""
    kind, _, pipeline = (name or ("fast" if language == "en" else "lemmas")).partition(":")
    if kind == "fast" and language == "en":
        return tag_english
    if kind == "lemmas":
        return partial(tag_by_lemmas, language=language)
    if kind == "spacy":
        small = f"{language}_core_{'web' if language in ('en', 'zh') else 'news'}_sm"
        return partial(tag_with_spacy, language=language, name=pipeline or small)
    raise InputError(
        f"No tagger '{name}' for the language '{language}'. --tagger takes fast (English only), "
        "lemmas, spacy or spacy:PIPELINE."
    )
