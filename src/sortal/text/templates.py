"""Boilerplate: sentences that differ from many others only in a slot.

A sentence is a template if half its words, and at least six, lie in runs of six tokens that 20
sentences share, with all numbers taken as alike; or if it is a short question, and 20 questions
have its first and last word ("How is X treated?"). In a small corpus 10 are enough.

Counting every run would take memory for each token, so three runs of each sentence are counted
first, and only the few sentences that share one of those are looked at closely.
Both counts are summed in partitions by hash, and only what is frequent goes back to the shards.
"""

from concurrent.futures import Executor
from dataclasses import replace
from typing import NamedTuple
from uuid import uuid4

import numpy as np

from sortal.evidence.arrays import Bools, Hashes, Ints
from sortal.evidence.hashing import combine, hash_names
from sortal.evidence.sentences import Sentences
from sortal.evidence.tags import Tag, is_one_of
from sortal.evidence.tally import Tally
from sortal.progress import step
from sortal.text.partitions import Exchange, in_groups
from sortal.text.spool import Shard, Spool
from sortal.workers import Stored, run_each, store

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


class _Suspects(NamedTuple):
    """The sentences of a shard that share an anchor with several others."""

    frames: Hashes  # of every sentence: its frame as a question if that is frequent, or `_NONE`
    rows: Ints
    offsets: Ints  # of their tokens, which have the two arrays below
    runs: Hashes
    is_word: Bools


class _Template(NamedTuple):
    sentences: int
    lowest_hash: int
    shard: Shard  # which has the sentence with that hash


def drop_templates(spool: Spool, executor: Executor | None) -> tuple[Spool, Templates]:
    """A corpus that is little else than templates keeps them: they are all that it says."""
    total, groups = spool.n_sentences, in_groups(spool.shards)
    floor = int(np.clip(np.sqrt(total) / 4, 10, 20))
    anchors, runs = (Exchange.within(spool.folder, len(groups)) for _ in range(2))
    numbers = range(len(groups))

    def frequent(exchange: Exchange, least: int) -> list[Stored[Tally]]:
        return list(run_each(executor, _sum_counts, ((exchange, n, least) for n in numbers)))

    with step("Looking for templates"):
        found = list(run_each(executor, _count_anchors, ((groups[n], anchors, n) for n in numbers)))
        shared = frequent(anchors, floor // 2)
        tasks = ((groups[n], found[n], shared, floor, runs, n) for n in numbers)
        suspects = list(run_each(executor, _count_runs, tasks))
        common = frequent(runs, floor)
        parts = list(run_each(executor, _drop, ((groups[n], suspects[n], common) for n in numbers)))
    kept = replace(spool, shards=[shard for some, _ in parts for shard in some if shard.count])
    count = total - kept.n_sentences
    if not count or total - count < np.clip(total // 3, _FEWEST_LEFT, _PLENTY_LEFT):
        return spool, Templates(0, [])
    return kept, Templates(count, _examples(_merged([templates for _, templates in parts])))


def _count_anchors(shards: list[Shard], exchange: Exchange, sender: int) -> Stored[list[Hashes]]:
    anchors = [_anchors(shard.load().sentences) for shard in shards]
    rows = np.sort(np.concatenate(anchors), axis=1)
    rows[:, 1:][rows[:, 1:] == rows[:, :-1]] = _NONE  # a sentence counts once for each
    exchange.send(sender, rows[rows != _NONE])
    return store(exchange.stem.with_name(uuid4().hex), anchors)


def _sum_counts(exchange: Exchange, partition: int, least: int) -> Stored[Tally]:
    frequent = Tally.of(exchange.received(partition)[0]).at_least(least)
    return store(exchange.stem.with_name(uuid4().hex), frequent)


def _count_runs(
    shards: list[Shard],
    anchors: Stored[list[Hashes]],
    shared: list[Stored[Tally]],
    floor: int,
    exchange: Exchange,
    sender: int,
) -> Stored[list[_Suspects]]:
    tally, suspects, counted = Tally.join([part.load() for part in shared]), [], []
    for shard, own in zip(shards, anchors.load(), strict=True):
        uses = tally.counts_of(own)
        rows = np.flatnonzero(uses[:, 1:].any(axis=1))
        sentences = shard.load(rows).sentences
        tokens = sentences.tokens
        runs = _runs(_token_hashes(sentences), tokens.offsets)
        is_word = ~is_one_of(sentences.tags, Tag.END, Tag.PUNCTUATION, Tag.NUMBER)
        frames = np.where(uses[:, 0] >= floor, own[:, 0], _NONE)
        suspects.append(_Suspects(frames, rows, tokens.offsets, runs, is_word))
        once = runs[np.unique(combine(runs, tokens.row_of_value()), return_index=True)[1]]
        counted.append(once[once != _NONE])
    exchange.send(sender, np.concatenate(counted))
    return store(exchange.stem.with_name(uuid4().hex), suspects)


def _drop(
    shards: list[Shard], suspects: Stored[list[_Suspects]], common: list[Stored[Tally]]
) -> tuple[list[Shard], dict[int, _Template]]:
    """The shards without their template sentences, and the templates by their frames."""
    tally, kept, templates = Tally.join([part.load() for part in common]), [], []
    for shard, own in zip(shards, suspects.load(), strict=True):
        frames = own.frames
        if len(own.rows):
            asked = frames[own.rows]
            frames[own.rows] = np.where(asked != _NONE, asked, _covering_runs(own, tally))
        dropped = frames != _NONE
        kept.append(shard.without(dropped))
        frames, hashes = frames[dropped], shard.hashes_and_times()[0][dropped]
        order = np.argsort(hashes)
        keys, first, sizes = np.unique(frames[order], return_index=True, return_counts=True)
        rows = zip(keys.tolist(), sizes.tolist(), hashes[order[first]].tolist(), strict=True)
        templates.append({key: _Template(size, lowest, shard) for key, size, lowest in rows})
    return kept, _merged(templates)


def _anchors(sentences: Sentences) -> Hashes:
    """Four columns: each sentence's frame as a question, and its first, last and lowest run."""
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
    hashes = np.where(words.tags == Tag.NUMBER, np.uint64(1), words.form_hashes)
    return hashes.take(sentences.tokens.values)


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


def _covering_runs(suspects: _Suspects, frequent: Tally) -> Hashes:
    """The commonest run of each sentence that frequent runs cover enough, and else `_NONE`."""
    runs, starts = suspects.runs, suspects.offsets[:-1]
    counts = frequent.counts_of(runs)
    is_commonest = counts == np.maximum.reduceat(counts, starts).repeat(np.diff(suspects.offsets))
    commonest = np.minimum.reduceat(np.where(is_commonest, runs, _NONE), starts)
    return np.where(_is_covered(suspects, np.flatnonzero(counts)), commonest, _NONE)


def _is_covered(suspects: _Suspects, run_starts: Ints) -> Bools:
    """Wholly, or for half its words and more than a turn of phrase such as "in the year 1900"."""
    covered = np.zeros(len(suspects.runs), bool)
    for place in range(-1, _RUN - 1):
        covered[run_starts + place] = True
    in_frame, in_slots = (
        np.add.reduceat(suspects.is_word & side, suspects.offsets[:-1], dtype=np.int32)
        for side in (covered, ~covered)
    )
    is_whole = (in_frame > 0) & (in_slots == 0)
    return is_whole | (in_frame >= np.maximum(in_slots, _FEWEST_FRAME_WORDS))


def _merged(parts: list[dict[int, _Template]]) -> dict[int, _Template]:
    whole: dict[int, _Template] = {}
    for frame, one in (item for part in parts for item in part.items()):
        if other := whole.get(frame):
            lower = one if one.lowest_hash < other.lowest_hash else other
            one = lower._replace(sentences=one.sentences + other.sentences)
        whole[frame] = one
    return whole


def _examples(templates: dict[int, _Template]) -> list[tuple[str, int]]:
    """For each of the commonest templates, its sentence with the lowest hash."""
    examples = []
    for frame in sorted(templates, key=lambda key: (-templates[key].sentences, key))[:_EXAMPLES]:
        size, lowest, shard = templates[frame]
        rows = np.flatnonzero(shard.hashes_and_times()[0] == np.uint64(lowest))
        examples.append((shard.load(rows).sentences.sentence_text(0), size))
    return examples
