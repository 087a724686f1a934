"""Boilerplate: sentences that differ from many others only in a slot.

A template sentence is at least half covered by runs of six tokens that many sentences share.
Counting every run would take memory for each token, so three runs of each sentence are counted
first, and only the few sentences that share one of those are looked at closely.
"""

from collections.abc import Iterator
from concurrent.futures import Executor
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from sortal.evidence.arrays import Bools, Hashes, Ints
from sortal.evidence.hashing import combine, hash_names
from sortal.evidence.sentences import Sentences
from sortal.evidence.tags import Tag, is_one_of
from sortal.evidence.tally import Tally
from sortal.text.spool import Shard, Spool
from sortal.workers import run_each

_RUN = 6  # tokens, with each edge of the sentence counted as one
_LONGEST_QUESTION = 20
_FEWEST_FRAME_WORDS = 6
_EXAMPLES = 3
_NONE = np.uint64(2**64 - 1)
# Dropping must leave this many sentences, and a third of them all unless it leaves plenty.
_FEWEST_LEFT, _PLENTY_LEFT = 100, 2_000


class Templates(NamedTuple):
    sentences: int
    examples: list[tuple[str, int]]  # a sentence of each main template, and how many are like it


def drop_templates(spool: Spool, executor: Executor | None) -> tuple[Spool, Templates]:
    """A corpus that is little else than templates keeps them: they are all that it says."""
    frames = _find_frames(spool, executor)
    dropped = [of_shard != _NONE for of_shard in frames]
    count, total = sum(int(some.sum()) for some in dropped), sum(map(len, dropped))
    if not count or total - count < np.clip(total // 3, _FEWEST_LEFT, _PLENTY_LEFT):
        return spool, Templates(0, [])
    kept = replace(spool, shards=list(_without(spool.shards, dropped)))
    return kept, Templates(count, _examples(spool.shards, frames))


def _without(shards: list[Shard], dropped: list[Bools]) -> Iterator[Shard]:
    return (
        shard.without(some) for shard, some in zip(shards, dropped, strict=True) if not some.all()
    )


def _find_frames(spool: Spool, executor: Executor | None) -> list[Hashes]:
    """For each sentence, a hash that stands for its template, or `_NONE`."""
    anchors = list(spool.map(executor, "Looking for templates", _anchors))
    floor = int(np.clip(np.sqrt(sum(map(len, anchors))) / 4, 10, 20))
    shared = Tally.merge(_tally_by_sentence(rows) for rows in anchors).at_least(floor // 2)
    counts = [shared.counts_of(rows) for rows in anchors]
    innocent = [rows[:, 1:].max(axis=1) == 0 for rows in counts]
    suspects = list(_without(spool.shards, innocent))
    runs = Tally.merge(run_each(executor, _count_runs, ((shard,) for shard in suspects)))
    runs = runs.at_least(floor)
    covering = run_each(executor, _covering_runs, ((shard, runs) for shard in suspects))
    frames = []
    for rows, uses, passed in zip(anchors, counts, innocent, strict=True):
        frame = np.full(len(rows), _NONE)
        if not passed.all():
            frame[~passed] = next(covering)
        frames.append(np.where(uses[:, 0] >= floor, rows[:, 0], frame))
    return frames


def _anchors(shard: Shard) -> Hashes:
    """Four columns: each sentence's frame as a question, and its first, last and lowest run."""
    sentences = shard.load().sentences
    tokens, offsets = _token_hashes(sentences), sentences.tokens.offsets
    runs, starts, stops = _runs(tokens, offsets), offsets[:-1], offsets[1:]
    ends = (runs[starts], runs[np.maximum(starts, stops - _RUN + 1)])
    lowest = np.minimum.reduceat(runs, starts)
    return np.stack([_question_frames(sentences, tokens), *ends, lowest], axis=1)


def _question_frames(sentences: Sentences, tokens: Hashes) -> Hashes:
    """ "How is X treated?" is too short for a run, so a question's first and last word stand in."""
    offsets, lengths = sentences.tokens.offsets, sentences.tokens.lengths
    asks = (lengths > 4) & (lengths <= _LONGEST_QUESTION)
    asks &= tokens[offsets[1:] - 2] == hash_names("?")
    frames = combine(tokens[offsets[:-1]], tokens.take(offsets[1:] - 3, mode="wrap"))
    return np.where(asks, frames, _NONE)


def _token_hashes(sentences: Sentences) -> Hashes:
    """All numbers hash alike, since a number is nearly always a slot."""
    words = sentences.words
    hashes = hash_names(words.spellings)[words.forms]
    hashes[words.tags == Tag.NUMBER] = 1
    return hashes[sentences.tokens.values]


def _runs(tokens: Hashes, offsets: Ints) -> Hashes:
    """The run that starts just before each token, or `_NONE` if it leaves the sentence."""
    padded = np.concatenate([tokens[-1:], tokens, np.zeros(_RUN, np.uint64)])
    runs = np.zeros(len(tokens), np.uint64)
    for place in range(_RUN):
        runs += padded[place : place + len(tokens)]
        runs *= np.uint64(0x9E3779B97F4A7C15)
    for back in range(1, _RUN - 1):
        runs[np.maximum(offsets[1:] - back, offsets[:-1])] = _NONE
    return runs


def _tally_by_sentence(anchors: Hashes) -> Tally:
    return _tally_once(anchors.ravel(), np.arange(anchors.size) // anchors.shape[1])


def _tally_once(hashes: Hashes, sentence_of: Ints) -> Tally:
    """How many sentences have each hash."""
    first = np.unique(combine(hashes, sentence_of), return_index=True)[1]
    return Tally.of(hashes[first][hashes[first] != _NONE])


def _runs_of(sentences: Sentences) -> Hashes:
    return _runs(_token_hashes(sentences), sentences.tokens.offsets)


def _count_runs(shard: Shard) -> Tally:
    sentences = shard.load().sentences
    return _tally_once(_runs_of(sentences), sentences.sentence_of_token)


def _covering_runs(shard: Shard, frequent: Tally) -> Hashes:
    """The commonest run of each sentence that frequent runs cover enough, and else `_NONE`."""
    sentences = shard.load().sentences
    runs, starts = _runs_of(sentences), sentences.tokens.offsets[:-1]
    counts = frequent.counts_of(runs)
    is_commonest = counts == np.maximum.reduceat(counts, starts)[sentences.sentence_of_token]
    commonest = np.minimum.reduceat(np.where(is_commonest, runs, _NONE), starts)
    return np.where(_is_covered(sentences, np.flatnonzero(counts)), commonest, _NONE)


def _is_covered(sentences: Sentences, run_starts: Ints) -> Bools:
    """Wholly, or for half its words and more than a turn of phrase such as "in the year 1900"."""
    covered = np.zeros(len(sentences.tags), bool)
    for place in range(-1, _RUN - 1):
        covered[run_starts + place] = True
    is_word = ~is_one_of(sentences.tags, Tag.END, Tag.PUNCTUATION, Tag.NUMBER)
    in_frame, in_slots = (
        np.bincount(sentences.sentence_of_token, is_word & side) for side in (covered, ~covered)
    )
    return (in_frame >= np.maximum(in_slots, _FEWEST_FRAME_WORDS)) | (in_frame > 0) & (
        in_slots == 0
    )


def _examples(shards: list[Shard], frames: list[Hashes]) -> list[tuple[str, int]]:
    """For each of the commonest templates, its sentence with the lowest hash."""
    sizes = Tally.merge(Tally.of(some[some != _NONE]) for some in frames)
    examples = []
    for main in np.argsort(-sizes.counts, kind="stable")[:_EXAMPLES]:
        hashes = [
            np.where(some == sizes.keys[main], shard.hashes[shard.keep], _NONE)
            for shard, some in zip(shards, frames, strict=True)
        ]
        holder = int(np.argmin([some.min() for some in hashes]))
        alone = shards[holder].without(hashes[holder] != hashes[holder].min())
        examples.append((alone.load().sentences.sentence_text(0), int(sizes.counts[main])))
    return examples
