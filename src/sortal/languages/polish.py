"""Polish."""

from sortal.languages.language import Language, words

POLISH = Language(
    "pl",
    conjunctions=words("i oraz lub"),
    no_noun_endings=("ać", "eć", "ić", "yć", "ąć", "ny", "wy", "ski"),
)
