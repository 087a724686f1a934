"""Each term's properties and the distinct connectors that link them to it: Strudel's input."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from sortal.evidence.arrays import Ints
from sortal.evidence.mentions import MentionSample
from sortal.evidence.pairs import PairCounts
from sortal.evidence.vocabulary import keep_used
from sortal.settings import ContextSettings
from sortal.text.connectors import connections
from sortal.text.contexts import is_content
from sortal.text.phrases import Phrases


@dataclass(frozen=True, eq=False)
class Properties:
    """`patterns` has a row for each distinct term, word and connector, with its uses."""

    terms: list[str]
    words: list[str]
    spellings: list[str]  # of the connecting words
    patterns: pd.DataFrame

    @classmethod
    def of(cls, sample: MentionSample, contexts: ContextSettings, language: str) -> "Properties":
        sentences, mentions = sample.sentences, sample.mentions
        found = connections(Phrases.of(sentences, mentions, sample.terms), mentions)
        lemmas = sentences.lemmas[found.properties]
        keep = is_content(sentences, contexts, language)[found.properties]
        keep &= lemmas != sentences.lemmas[mentions.stops[found.mentions] - 1]
        spellings = sentences.words.spellings
        words, word_ids = keep_used(spellings, lemmas[keep])
        columns = {
            "term": mentions.term_ids[found.mentions[keep]],
            "word": word_ids,
            "side": found.sides[keep],
            "near": found.near[keep],
            "far": found.far[keep],
        }
        patterns = pd.DataFrame(columns).groupby(list(columns)).size().reset_index(name="uses")
        return cls(sample.terms, words, spellings, patterns)

    def connector_counts(self) -> PairCounts:
        """How many distinct connectors link each term to each word."""
        terms, words = (self.patterns[name].to_numpy() for name in ("term", "word"))
        return PairCounts.from_rows(self.terms, self.words, terms, words, np.ones(len(terms)))

    def described(self, terms: Ints, words: Ints) -> tuple[Ints, list[str]]:
        """For pairs that are linked: their uses, and their commonest pattern, as "_ with trunk"."""
        pairs = pd.DataFrame({"term": terms, "word": words}).reset_index(names="pair")
        rows = pairs.merge(self.patterns).sort_values(["pair", "uses"], ascending=[True, False])
        commonest = rows.drop_duplicates("pair")[["word", "side", "near", "far"]].to_numpy()
        uses = rows.groupby("pair")["uses"].sum().to_numpy(np.int32)
        return uses, [self._phrase(*pattern) for pattern in commonest.tolist()]

    def _phrase(self, word: int, side: int, near: int, far: int) -> str:
        between = [self.spellings[lemma] for lemma in (near, far) if lemma >= 0]
        return " ".join(["_", *between, self.words[word]][::side])
