"""From what a user passes to `learn` to settings that have been checked."""

from dataclasses import replace
from typing import Any, get_args

from sortal import limits
from sortal.arguments import check_count
from sortal.errors import InputError
from sortal.readers.tables.columns import Column
from sortal.readers.tables.table import numbers, read_table
from sortal.settings import LearnSettings, Method, Only
from sortal.text.languages import language_code

_WORD = Column("word", aliases=("lemma", "term"))
_AGE = Column("age", aliases=("aoa", "age of acquisition", "rating.mean", "aoa_kup_lem"))


def checked(settings: LearnSettings) -> LearnSettings:
    """The same settings with the language as its code, or an InputError that names the option."""
    text, wanted = settings.text, settings.categories
    _check_choice("--method", wanted.method, get_args(Method))
    _check_choice("--only", settings.only, (None, *get_args(Only)))
    for option, value, least in (
        ("--categories", wanted.categories, 1),
        ("--feature-types", wanted.feature_types, 1),
        ("--sweeps", wanted.sweeps, 1),
        ("--chains", wanted.chains, 1),
        ("--max-mentions", text.max_mentions, 1),
        ("--window", text.contexts.window, 1),
        ("--seed", settings.seed, 0),
    ):
        if value is not None:
            check_count(option, value, least)
    limits.CATEGORIES.check(wanted.categories or 0, "--categories")
    limits.FEATURE_TYPES.check(wanted.feature_types or 0, "--feature-types")
    if wanted.encoder and wanted.method != "consensus":
        raise InputError(f"--encoder is a view of the consensus method, not of {wanted.method}.")
    if (wanted.categories or wanted.feature_types) and wanted.method == "nonparametric":
        raise InputError("Nonparametric BCF takes neither --categories nor --feature-types.")
    if wanted.feature_types and wanted.method == "bayescat":
        raise InputError("BayesCat has no feature types. Leave out --feature-types.")
    return replace(settings, text=replace(text, language=language_code(text.language)))


def familiar_words(ages: Any, max_age: float) -> tuple[str, ...]:
    """The words of a table of word and age that are learnt by `max_age`."""
    table = read_table(ages, [_WORD, _AGE])
    table = table[~table["age"].isin(["", "NA", "#N/A"])]
    words = table["word"][numbers(table, "age") <= max_age]
    if words.empty:
        raise InputError(f"No word in {table.attrs['source']} is learnt by the age of {max_age:g}.")
    return tuple(sorted(set(words)))


def _check_choice(option: str, value: object, choices: tuple[object, ...]) -> None:
    if value not in choices:
        listed = ", ".join(str(choice) for choice in choices if choice)
        raise InputError(f"{option} takes one of {listed}, not {value!r}.")
