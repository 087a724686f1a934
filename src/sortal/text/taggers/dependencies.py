"""What a dependency parse says of each noun.

The labels are those of Universal Dependencies, then of spaCy's English and German pipelines.
"""

from collections.abc import Iterator, Sequence

from sortal.languages.language import WordSet
from sortal.readers.documents.document import ParsedToken
from sortal.text.taggers.tagged import Relation

_MODIFIER = {"amod", "nk"}
_OBJECT = {"obj", "dobj", "oa"}
_SUBJECT = {"nsubj", "nsubjpass", "sb"}
_PASSIVE = {"nsubj:pass", "aux:pass", "nsubjpass", "auxpass"}
_COMPLEMENT = {"acomp", "pd"}  # of a copula that heads its clause
_CONJUNCT = {"conj", "cd", "cj"}
_NEGATION = {"neg", "ng"}
_MAY_NEGATE = {"advmod", "aux", "cop"}

Link = tuple[int, int, Relation]  # a noun, and what is said of it


def links_in(sentence: Sequence[ParsedToken], negations: WordSet) -> Iterator[Link]:
    """What is said of one conjunct is said of each. What is denied is not said."""
    parse = _Parse(sentence, negations)
    for noun, said, relation in parse.links():
        if not parse.is_denied(said):
            yield noun, said, relation


class _Parse:
    def __init__(self, sentence: Sequence[ParsedToken], negations: WordSet) -> None:
        self._tokens, self._negations = sentence, negations
        self._labels = [token.relation.partition(":")[0] for token in sentence]
        self._children: dict[int, list[int]] = {}
        for position, token in enumerate(sentence):
            self._children.setdefault(token.head - 1, []).append(position)

    def links(self) -> Iterator[Link]:
        for word, (token, label) in enumerate(zip(self._tokens, self._labels, strict=True)):
            if (head := token.head - 1) < 0:
                continue
            if label in _SUBJECT:
                predicates = list(self._said_of_subject(head))
                yield from ((noun, *said) for noun in self._conjuncts(word) for said in predicates)
            elif label in _OBJECT and self._tokens[head].upos == "VERB":
                yield from ((noun, head, Relation.OBJ) for noun in self._conjuncts(word))
            # Japanese and Korean adjectives are clauses of their own.
            elif label in _MODIFIER or (label == "acl" and token.upos == "ADJ"):
                for said in self._sharing_subject(word):
                    relation = _as_modifier(self._tokens[said])
                    if relation is not None and not self._under(said, _SUBJECT):
                        yield head, said, relation

    def is_denied(self, word: int) -> bool:
        return "Polarity=Neg" in self._tokens[word].features or any(
            self._labels[child] in _NEGATION
            or "Polarity=Neg" in self._tokens[child].features
            or self._tokens[child].lemma.lower() in self._negations
            or self._tokens[child].form.lower() in self._negations
            for child in self._under(word, _NEGATION | _MAY_NEGATE)
        )

    def _said_of_subject(self, head: int) -> Iterator[tuple[int, Relation]]:
        is_passive = False
        for said in [] if self.is_denied(head) else self._sharing_subject(head):
            token, children = self._tokens[said], self._children.get(said, ())
            is_passive &= "VerbForm=Fin" not in token.features  # "was picked and eaten"
            is_passive |= any(self._tokens[child].relation in _PASSIVE for child in children)
            if token.upos == "VERB":
                yield said, Relation.OBJ if is_passive else Relation.NSUBJ
            elif token.upos == "ADJ":
                yield said, Relation.AMOD
            elif token.upos == "AUX" and not self.is_denied(said):
                for first in self._under(said, _COMPLEMENT):
                    for word in self._sharing_subject(first):
                        # German's predicative adjectives are tagged as adverbs.
                        if self._tokens[word].upos in ("ADJ", "ADV"):
                            yield word, Relation.AMOD

    def _under(self, word: int, labels: set[str]) -> list[int]:
        return [child for child in self._children.get(word, ()) if self._labels[child] in labels]

    def _conjuncts(self, first: int) -> list[int]:
        """A word and those joined to it. A word has one head, so only the first can come again."""
        found = [first]
        for word in found:
            found += [child for child in self._under(word, _CONJUNCT) if child != first]
        return found

    def _sharing_subject(self, first: int) -> list[int]:
        """The conjuncts before the first that has a subject of its own."""
        found = self._conjuncts(first)
        own = (place for place, word in enumerate(found) if place and self._under(word, _SUBJECT))
        return found[: next(own, None)]


def _as_modifier(token: ParsedToken) -> Relation | None:
    """A ripe pear, a barking dog, a peeled pear."""
    if token.upos != "VERB":
        return Relation.AMOD if token.upos == "ADJ" else None
    features = token.features
    if "Voice=Act" in features or "Tense=Pres" in features or token.form.endswith("ing"):
        return Relation.NSUBJ
    if "Voice=Pass" in features or "Tense=Past" in features or token.form.endswith("ed"):
        return Relation.OBJ
    return None
