"""spaCy as a tagger and parser."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import Any

from sortal.errors import InputError, import_extra
from sortal.readers.documents.document import Document, ParsedToken
from sortal.text.taggers.parsed import tag_parsed
from sortal.text.taggers.tagged import Tagged
from sortal.text.tokens import split_sentences


def tag_with_spacy(documents: Sequence[Document], language: str, name: str) -> Tagged:
    sentences = [
        [" ".join(sentence.split()) for sentence in split_sentences(document.text, language)]
        for document in documents
    ]
    parses = _pipeline(name).pipe(sentence for document in sentences for sentence in document)
    return tag_parsed(
        [
            replace(document, parsed=tuple(tuple(map(_token, next(parses))) for _ in own))
            for document, own in zip(documents, sentences, strict=True)
        ],
        language,
    )


def _token(token: Any) -> ParsedToken:
    head = 0 if token.head.i == token.i else token.head.i + 1
    is_spaced, features = bool(token.whitespace_), str(token.morph)
    return ParsedToken(token.text, token.lemma_, token.pos_, head, token.dep_, is_spaced, features)


@cache
def _pipeline(name: str) -> Any:
    spacy = import_extra("spacy", "spacy")
    try:
        return spacy.load(name, exclude=["ner"])
    except OSError as error:
        raise InputError(
            f"spaCy has no pipeline '{name}' here. Run: python -m spacy download {name}"
        ) from error
    except ImportError as error:  # Chinese, Japanese and Korean need a segmenter of their own
        raise InputError(f"spaCy cannot load '{name}': {error}") from error
