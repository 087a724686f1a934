"""spaCy as a tagger and parser."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from itertools import islice
from typing import TYPE_CHECKING

from sortal.errors import InputError, import_extra
from sortal.evidence.arrays import Ints
from sortal.readers.documents.document import Document, ParsedToken
from sortal.text.capitals import in_usual_case
from sortal.text.taggers.parsed import tag_parsed
from sortal.text.taggers.tagged import Tagged
from sortal.text.tokens import END_FORM, Tokens, tokenize

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Token

_CHINESE_ADJECTIVE = "VA"  # which spaCy calls a verb


def tag_with_spacy(documents: Sequence[Document], language: str, name: str) -> Tagged:
    """The pipeline is given text in capitals as ordinary prose, which is what it was trained on."""
    tokens = tokenize(documents, language)
    written = _sentences(tokens.forms, tokens.form_of, tokens)
    usual = _sentences(*in_usual_case(tokens.forms, tokens.form_of, language), tokens)
    parses = (
        tuple(_token(token, sentence) for token in parse)
        for sentence, parse in zip(written, _pipeline(name).pipe(usual), strict=True)
    )
    parsed = [
        replace(document, parsed=tuple(islice(parses, count)))
        for document, count in zip(documents, tokens.sentence_counts, strict=True)
    ]
    return tag_parsed(parsed, language)


def _sentences(forms: list[str], form_of: Ints, tokens: Tokens) -> list[str]:
    spelt = zip(tokens.spaced.tolist(), map(forms.__getitem__, form_of.tolist()), strict=True)
    text = "".join("\n" if form == END_FORM else " " * spaced + form for spaced, form in spelt)
    return [sentence.lstrip() for sentence in text.split("\n")[:-1]]


def _token(token: "Token", written: str) -> ParsedToken:
    form = written[token.idx : token.idx + len(token)]
    upos = "ADJ" if token.tag_ == _CHINESE_ADJECTIVE else token.pos_
    head = 0 if token.head.i == token.i else token.head.i + 1
    is_spaced, features = bool(token.whitespace_), str(token.morph)
    return ParsedToken(form, token.lemma_, upos, head, token.dep_, is_spaced, features)


@cache
def _pipeline(name: str) -> "Language":
    spacy = import_extra("spacy", "spacy")
    try:
        pipeline: Language = spacy.load(name, exclude=["ner"])
    except OSError as error:
        raise InputError(
            f"spaCy has no pipeline '{name}' here. Run: python -m spacy download {name}"
        ) from error
    except ImportError as error:  # Chinese, Japanese and Korean need a segmenter of their own
        raise InputError(f"spaCy cannot load '{name}': {error}") from error
    return pipeline
