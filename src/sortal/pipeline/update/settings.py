"""An update follows the model's settings, and refuses others by name."""

from dataclasses import asdict, fields, replace
from pathlib import Path
from typing import Any

from sortal.errors import InputError
from sortal.pipeline.settings import checked, familiar_words
from sortal.readers.options import DEFAULT_OPTIONS
from sortal.readers.stop import read_stop_list
from sortal.settings import (
    PAPERS_MAX_AGE,
    CategorySettings,
    ContextSettings,
    LearnSettings,
    TextSettings,
)
from sortal.text.languages import language_code

_FREE = ("categories", "feature_types", "sweeps", "chains")
_GROUPS = (LearnSettings, TextSettings, ContextSettings, CategorySettings)
_NOT_KEYWORDS = {"text", "contexts", "familiar_words"}
SETTINGS = {field.name for group in _GROUPS for field in fields(group)} - _NOT_KEYWORDS
SETTINGS |= {"age_of_acquisition", "max_age", "structure"}


def followed(stored: LearnSettings, given: dict[str, Any]) -> LearnSettings:
    """The model's settings, with those of the given ones that an update may change."""
    text, wanted, given = stored.text, stored.categories, dict(given)
    if (ages := given.pop("age_of_acquisition", None)) is not None:
        words = familiar_words(ages, given.pop("max_age", PAPERS_MAX_AGE))
        if words != text.contexts.familiar_words:
            raise _refusal("--age-of-acquisition", "another list of words", "this one")
    if "stop" in given and read_stop_list(given.pop("stop"), DEFAULT_OPTIONS) != text.stop:
        raise _refusal("--stop", "another list of words", "this one")
    if "language" in given:
        given["language"] = language_code(given["language"])
    fixed = vars(text) | asdict(text.contexts) | asdict(wanted) | vars(stored)
    fixed["tagger"] = text.tagger or ("fast" if text.language == "en" else "lemmas")
    for name in sorted(given.keys() & fixed.keys() - set(_FREE)):
        if not _is_same(given[name], fixed[name]):
            raise _refusal(f"--{name.replace('_', '-')}", _shown(fixed[name]), _shown(given[name]))
    # A model keeps only the name of a folder, so the folder itself has to be given again.
    text = replace(text, tagger=text.tagger and given.get("tagger", text.tagger))
    wanted = replace(wanted, encoder=wanted.encoder and str(given.get("encoder", wanted.encoder)))
    wanted = replace(wanted, **{name: given[name] for name in _FREE if name in given})
    return checked(replace(stored, text=text, categories=wanted))


def _is_same(given: Any, stored: Any) -> bool:
    if isinstance(given, str | Path) and Path(given).name != str(given):
        kind = "spacy:" if str(given).startswith("spacy:") else ""
        return stored in (str(given), kind + Path(given).name)
    return bool(given == stored)


def _shown(value: Any) -> str:
    if isinstance(value, bool):
        return "it on" if value else "it off"
    return "none" if value is None else f"'{value}'"


def _refusal(option: str, stored: str, given: str) -> InputError:
    return InputError(
        f"An update cannot change {option}: the model was learnt with {stored}, not {given}. "
        "Leave it out, or start again with `sortal learn`."
    )
