"""Terms that may mean the same: the text says so, or uses either one in the other's place."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy import sparse

from sortal.evidence.arrays import Floats, Ints, ranges
from sortal.evidence.linear import ppmi
from sortal.evidence.tags import Tag, is_one_of
from sortal.terms.candidates import Candidates
from sortal.terms.lexicon import Lexicon

_FEWEST_SETTINGS, _MOST_TERMS = 30, 3_000
_WINDOW, _NEAREST = 8, 2  # tokens each side
_ROWS_AT_ONCE = 100  # so that their windows stay in the processor's cache
_ALIKE = 0.2  # a cosine
# The members of a class are all alike, so a pair must stand out from each one's fourth nearest.
_RUNNER_UP, _MARGIN = 4, 1.3
_FULL = 0.04  # of its cells; so full a column is multiplied faster as a dense one
_TOGETHER = 0.08  # of the rarer one's sentences. Synonyms replace each other, and seldom meet


def likely_synonyms(candidates: Candidates, ids: Ints) -> defaultdict[int, list[int]]:
    """For each of some candidates, the others among them that it may be a synonym of."""
    found, listed = defaultdict(list), set(ids.tolist())
    for one, other in dict.fromkeys(
        pair
        for first, second in (*_stated(candidates, ids), *_interchangeable(candidates, ids))
        if first in listed and second in listed
        for pair in ((first, second), (second, first))
    ):
        found[one].append(other)
    return found


def _stated(candidates: Candidates, ids: Ints) -> Iterator[tuple[int, int]]:
    """As in "the puma, also called the cougar", where each is a whole noun phrase."""
    lexicon, tags = candidates.lexicon, candidates.lexicon.tags
    uses = np.flatnonzero(np.isin(candidates.ids, ids))
    starts, stops = candidates.starts[uses], candidates.stops[uses]
    is_article = lexicon.is_article
    is_pause = is_one_of(tags, Tag.AUXILIARY) | lexicon.among(",(")
    before = starts - 1 - is_article[starts - 1]
    opens = (tags[before] == Tag.END) | is_pause[before]
    opens &= ~(is_article[starts - 1] & (tags[stops] == Tag.AUXILIARY))  # the bird is also called
    closes = is_one_of(tags[stops], Tag.END, Tag.PUNCTUATION, Tag.CONJUNCTION, Tag.AUXILIARY)
    firsts = _longest(candidates, uses[opens & is_pause[stops]], candidates.stops)
    seconds = _longest(candidates, uses[closes], candidates.starts)
    for cue in lexicon.language.also_called:
        words = cue.split()
        found = np.flatnonzero(lexicon.among(words[:1]))
        for at, word in enumerate(words[1:], 1):
            found = found[lexicon.among([word])[found + at]]
        for start in found.tolist():
            stop = start + len(words)
            one, other = firsts.get(start - 1), seconds.get(stop + int(is_article[stop]))
            if one is not None and other is not None and one != other:
                yield one, other


def _longest(candidates: Candidates, uses: Ints, edges: Ints) -> dict[int, int]:
    """The candidate of the longest of some uses at each edge."""
    uses = uses[np.argsort(candidates.stops[uses] - candidates.starts[uses])]
    return dict(zip(edges[uses].tolist(), candidates.ids[uses].tolist(), strict=True))


def _interchangeable(candidates: Candidates, wanted: Ints) -> Iterator[tuple[int, int]]:
    """Common nouns with the same neighbours and the same topic, that seldom share a sentence."""
    lexicon, counts = candidates.lexicon, candidates.settings
    ids = np.flatnonzero((counts >= _FEWEST_SETTINGS) & (candidates.classes == Tag.NOUN))
    ids = np.sort(ids[np.argsort(-counts[ids], kind="stable")[:_MOST_TERMS]])
    if len(ids) <= _RUNNER_UP:
        return
    uses = np.flatnonzero(np.isin(candidates.ids, ids) & candidates.stands_whole)
    rows = np.searchsorted(ids, candidates.ids[uses])
    starts = candidates.starts[uses]
    neighbours, topics = _profiles(lexicon, rows, starts, candidates.stops[uses], len(ids))
    own = np.flatnonzero(np.isin(ids, wanted))
    alike = np.sqrt(_products(neighbours, own) * _products(topics, own))
    alike[_products(_words_of(candidates, ids), own) > 0] = 0  # nested or in contrast: back door
    bar = np.maximum(_ALIKE, _MARGIN * np.partition(alike, -_RUNNER_UP)[:, -_RUNNER_UP])
    sentences = lexicon.sentences.sentence_of_token[starts]
    within = _table(rows, sentences, (len(ids), len(lexicon.sentences)))[own].sign()
    shared = (within @ within.T).toarray()
    fewer = np.minimum.outer(shared.diagonal(), shared.diagonal())
    is_pair = (alike[:, own] >= np.maximum.outer(bar, bar)) & (shared <= _TOGETHER * fewer)
    yield from ids[own[np.argwhere(np.triu(is_pair & (fewer >= _FEWEST_SETTINGS)))]].tolist()


def _profiles(
    lexicon: Lexicon, rows: Ints, starts: Ints, stops: Ints, n_rows: int
) -> list[sparse.csr_array]:
    """For each row of uses: the words at each of the nearest places, and those in the window."""
    size = len(lexicon.base_counts)
    bases = np.pad(lexicon.base_of.astype(np.int32), _WINDOW, "wrap")
    before = sliding_window_view(bases, _WINDOW)  # each token's
    nearest, places = slice(_WINDOW - _NEAREST, _WINDOW + _NEAREST), np.arange(2 * _NEAREST) * size
    neighbours, topics = [], []
    for first in range(0, n_rows, _ROWS_AT_ONCE):
        height = min(_ROWS_AT_ONCE, n_rows - first)
        uses = slice(*np.searchsorted(rows, [first, first + height]))
        words = np.hstack([before[starts[uses]], before[stops[uses] + _WINDOW]])
        block = rows[uses, None] - first
        neighbours.append(_table(block, words[:, nearest] + places, (height, len(places) * size)))
        topics.append(_table(block, words, (height, size)))
    return [ppmi(sparse.vstack(blocks), count_power=0.5) for blocks in (neighbours, topics)]


def _words_of(candidates: Candidates, ids: Ints) -> sparse.csr_array:
    lexicon, uses = candidates.lexicon, candidates.typical[ids]
    starts, stops = candidates.starts[uses], candidates.stops[uses]
    rows = np.repeat(np.arange(len(ids)), stops - starts)
    return _table(rows, lexicon.base_of[ranges(starts, stops)], (len(ids), len(lexicon.words)))


def _table(rows: Ints, columns: Ints, shape: tuple[int, int]) -> sparse.csr_array:
    """Counts of the cells. Sorting them all at once is faster than SciPy's sort of each row."""
    cells = (rows * shape[1] + columns).astype(np.int32 if shape[0] * shape[1] < 2**31 else int)
    cells, counts = np.unique(cells, return_counts=True)
    firsts = np.searchsorted(cells, np.arange(shape[0] + 1) * shape[1])
    return sparse.csr_array((counts.astype(np.float32), cells % shape[1], firsts), shape)


def _products(vectors: sparse.csr_array, rows: Ints) -> Floats:
    """Of some rows with all. The fullest columns are most of the work, so they are made dense."""
    is_full = np.bincount(vectors.indices, minlength=vectors.shape[1]) > _FULL * vectors.shape[0]
    full, rest = vectors[:, is_full].toarray(), vectors[:, ~is_full]
    return full[rows] @ full.T + (rest[rows] @ rest.T).toarray()
