"""Updating a model that was learnt from text."""

import logging
from collections.abc import Iterable, Sequence
from concurrent.futures import Executor
from dataclasses import replace
from typing import Any

import numpy as np

from sortal.evidence.settings import LearnSettings
from sortal.evidence.term import Term
from sortal.evidence.text import TextEvidence
from sortal.model.categories import Categories
from sortal.model.corpus import Corpus, Reading
from sortal.model.model import Model
from sortal.model.parts import Part
from sortal.model.pins import Lineage, Pins, SetAside
from sortal.model.predicability import Predicability
from sortal.pipeline.pairs import PairSettings, learn_predicability
from sortal.pipeline.pinning import check_pinnable, marks_in_text, set_aside
from sortal.pipeline.pins.categories import Scheme, category_pins
from sortal.pipeline.pins.pairs import Marks, marks_of
from sortal.pipeline.pins.tables import read_pins, sources_of
from sortal.pipeline.reading import spooled
from sortal.pipeline.steering import labelled
from sortal.pipeline.terms import without_templates
from sortal.pipeline.text import model_of, read_options
from sortal.pipeline.update.categories import updated_categories
from sortal.pipeline.update.evidence import stored_evidence
from sortal.pipeline.update.predicability import updated_predicability
from sortal.pipeline.update.settings import followed
from sortal.pipeline.update.terms import with_discovered, with_listed
from sortal.readers.options import ReadOptions
from sortal.readers.terms import read_terms
from sortal.text.gather import gather_evidence
from sortal.wording import counted
from sortal.workers import on_one_thread

logger = logging.getLogger(__name__)


def update_text(
    model: Model,
    corpus: Any,
    texts: Iterable[str] | None,
    terms: Any,
    pins: Any,
    executor: Executor | None,
    **given: Any,
) -> Model:
    stored, read = model.part(Corpus), model.part(Reading)
    settings, reading = followed(read.settings, given)
    options = read_options(reading, settings, terms, *sources_of(pins))
    added = [] if terms is None else read_terms(terms, replace(options, sheet=None))
    listed, rows = with_listed(stored.terms, added), read_pins(pins, options.encoding)
    check_pinnable(rows, settings)
    scheme = Scheme.of(model) if model.has(Categories) else Scheme()
    new_pins = category_pins(rows.of_terms, listed, scheme)

    more = None
    if corpus is not None or texts is not None:
        more = _read_more(model, corpus, texts, listed, options, settings, executor)
    read, whole = more or (
        read,
        Corpus(_variants(listed), stored_evidence(model, listed, settings), stored.seen),
    )
    read = replace(read, settings=settings)
    old = model.part(Predicability) if model.has(Predicability) else None
    marks = marks_in_text(rows.of_pairs, whole.evidence, old)

    is_richer = more is not None or listed != stored.terms
    is_resized = _numbers(settings) != _numbers(model.part(Reading).settings)
    has_new_marks = marks != (marks_of(old) if old else {})
    if not (is_richer or is_resized or has_new_marks or new_pins != scheme.pins):
        return model
    evidence, parts = set_aside(whole.evidence, new_pins)
    whole = replace(whole, evidence=evidence)
    if is_richer or is_resized or _moves_a_term(new_pins, scheme):
        relearnt = model, whole, settings, new_pins, is_richer or is_resized, executor
        parts += on_one_thread(updated_categories, *relearnt) if model.has(Categories) else []
    elif model.has(Categories):
        parts += [labelled(model.part(Categories), scheme.labels | new_pins.labels), new_pins]
    lineage = _lineage(model, scheme, parts)
    if settings.only != "categories" and (is_richer or has_new_marks):
        learnt, lineage = _predicability(old, lineage, evidence, marks, settings, executor)
        parts += learnt
    return model.amended(model_of(read, whole, [*parts, lineage]), without=[SetAside])


def _read_more(
    model: Model,
    corpus: Any,
    texts: Iterable[str] | None,
    listed: list[Term],
    options: ReadOptions,
    settings: LearnSettings,
    executor: Executor | None,
) -> tuple[Reading, Corpus] | None:
    """The model's evidence merged with the text's, or None if no sentence is new."""
    seen, before = model.part(Corpus).seen, model.part(Reading)
    with spooled(corpus, texts, options, settings, executor, seen) as (whole, read):
        logger.info(
            "Read %s, and passed over %s seen before.",
            counted(read.sentences, "new sentence"),
            f"{read.duplicates:,}",
        )
        if not whole.shards:
            return None
        spool, read = without_templates(whole, read, executor)
        if before.discovered:
            share = read.sentences / max(before.sentences, 1)
            listed = with_discovered(listed, spool, share, settings.text.language, executor)
        new = gather_evidence(spool, listed, settings.text, settings.seed, executor)
    both = [stored_evidence(model, listed, settings), new]
    evidence = TextEvidence.merge(both, settings.text.max_mentions, settings.seed)
    seen = np.sort(np.concatenate([seen, whole.hashes]))
    return _summed(before, read), Corpus(_variants(listed), evidence, seen)


def _summed(before: Reading, read: Reading) -> Reading:
    counts = ("documents", "sentences", "words", "duplicates", "templates")
    return replace(
        before,
        **{name: getattr(before, name) + getattr(read, name) for name in counts},
        skipped=sorted({*before.skipped, *read.skipped}),
        template_examples=before.template_examples or read.template_examples,
    )


def _variants(terms: Sequence[Term]) -> list[tuple[str, ...]]:
    return [term.variants for term in terms]


def _numbers(settings: LearnSettings) -> tuple[int | None, int | None]:
    return settings.categories.categories, settings.categories.feature_types


def _moves_a_term(pins: Pins, scheme: Scheme) -> bool:
    moved = (scheme.category_of.get(term) != known for term, known in pins.category_of.items())
    return any(moved) or pins.excluded != scheme.pins.excluded


def _lineage(model: Model, scheme: Scheme, parts: list[Part]) -> Lineage:
    used = [known for part in parts if isinstance(part, Categories | Pins) for known in part.ids]
    cells = len(model.part(Corpus).evidence.pairs.counts)
    cells = model.part(Lineage).calibrated_cells if model.has(Lineage) else cells
    return Lineage(max(scheme.next_id, int(max(used, default=-1)) + 1), cells)


def _predicability(
    old: Predicability | None,
    lineage: Lineage,
    evidence: TextEvidence,
    marks: Marks,
    settings: LearnSettings,
    executor: Executor | None,
) -> tuple[Sequence[Part], Lineage]:
    pairs, wanted = evidence.pairs, PairSettings(seed=settings.seed)
    if old is None:
        learnt = learn_predicability(pairs, wanted, executor, marks) if len(pairs.counts) else []
        return learnt, replace(lineage, calibrated_cells=len(pairs.counts))
    part, cells = updated_predicability(
        old, lineage.calibrated_cells, pairs, marks, wanted, executor
    )
    return [part], replace(lineage, calibrated_cells=cells)
