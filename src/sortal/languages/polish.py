"""Polish."""

from sortal.languages.language import Language, endings, words

POLISH = Language(
    "pl",
    conjunctions=words("i oraz lub"),
    verb_endings=endings("ać eć ić yć ąć"),
    adjective_endings=endings("ny wy ski"),
    negations=words("nie"),
)
