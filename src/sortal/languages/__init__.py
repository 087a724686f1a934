"""All that is known of each language. A new one is a file here, and its name in `LANGUAGES`."""

from sortal.languages import (
    chinese,
    danish,
    dutch,
    english,
    french,
    german,
    italian,
    japanese,
    korean,
    norwegian,
    polish,
    portuguese,
    russian,
    spanish,
    swedish,
    turkish,
)
from sortal.languages.language import Language, endings

LANGUAGES = {
    language.code: language
    for language in (
        chinese.CHINESE,
        danish.DANISH,
        dutch.DUTCH,
        english.ENGLISH,
        french.FRENCH,
        german.GERMAN,
        italian.ITALIAN,
        japanese.JAPANESE,
        korean.KOREAN,
        norwegian.NORWEGIAN,
        polish.POLISH,
        portuguese.PORTUGUESE,
        russian.RUSSIAN,
        spanish.SPANISH,
        swedish.SWEDISH,
        turkish.TURKISH,
        # Of these, too little is known to fill a file.
        *(Language(code, head_first=True) for code in ("ca", "gl", "ro")),
        Language("cs", verb_endings=endings("at it et ět out"), adjective_endings=endings("ý")),
        Language("lb", capitalises_nouns=True, compounds=True),
        Language("nn", compounds=True),
        Language("uk", verb_endings=endings("ти тися"), adjective_endings=endings("ий")),
    )
}


def language_named(code: str) -> Language:
    """What is known of a language, which may be nothing but its code."""
    return LANGUAGES.get(code) or Language(code)
