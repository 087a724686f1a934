"""The table from word forms to lemmas that a model keeps."""

import numpy as np

from sortal.evidence.sentences import Sentences
from sortal.evidence.tags import Tag, is_one_of

_CONTENT = (Tag.NOUN, Tag.NAME, Tag.VERB, Tag.ADJECTIVE, Tag.WORD)


def commonest_lemmas(sentences: Sentences) -> dict[str, str]:
    """For each form in lower case that is not its own commonest lemma, that lemma; sorted.

    A form that is mostly a function word, such as "can", has the empty lemma.
    """
    words = sentences.words
    uses = np.bincount(sentences.tokens.values, minlength=len(words.tags))
    order = np.argsort(uses, kind="stable")
    spellings = np.array(words.spellings, object)
    lemmas = np.where(is_one_of(words.tags, *_CONTENT), spellings[words.lemmas], "")
    table = dict(zip(map(str.lower, spellings[words.forms[order]]), lemmas[order], strict=True))
    return {form: table[form] for form in sorted(table) if table[form] != form}
