"""Updating a model that was learnt from text."""

import logging
from collections.abc import Callable, Iterable
from concurrent.futures import Executor
from dataclasses import replace
from functools import partial

from sortal.corrections.categories import Scheme
from sortal.corrections.pairs import PinnedPairs, pinned_pairs_of, read_pinned_pairs
from sortal.corrections.review import reviewed_rows
from sortal.corrections.tables import PinTables, read_pins, sources_of
from sortal.corrections.text import TermCorrections, check_pinnable, set_aside
from sortal.evidence.term import Term
from sortal.inputs import CorpusInput, PinsInput, TermsInput
from sortal.model.categories import Categories
from sortal.model.corpus import Corpus, Reading
from sortal.model.descriptions import lacks_descriptions
from sortal.model.parts import Part
from sortal.model.pins import Lineage, Pins, SetAside
from sortal.model.predicability import Predicability
from sortal.model_api import Model
from sortal.pipeline.reading import read_options
from sortal.pipeline.text_model import model_of
from sortal.pipeline.update.predicability import Refit
from sortal.pipeline.update.reading import read_more
from sortal.pipeline.update.settings import followed
from sortal.pipeline.update.terms import with_listed
from sortal.queries.names import Inflections
from sortal.readers.documents.corpus import beside
from sortal.readers.options import ReadOptions
from sortal.readers.terms import read_terms
from sortal.settings import LearnSettings
from sortal.wording import some_of
from sortal.workers import begun, on_one_thread

logger = logging.getLogger(__name__)


def update_text(
    model: Model,
    corpus: CorpusInput | None,
    texts: Iterable[str] | None,
    terms: TermsInput | None,
    pins: PinsInput | None,
    executor: Executor | None,
    options: ReadOptions,
    given: dict[str, object],
) -> Model:
    settings = followed(model.part(Reading).settings, given)
    options = read_options(options, settings, terms, *sources_of(pins))
    added = [] if terms is None else read_terms(terms, beside(corpus, options))
    rows = read_pins(pins, options.encoding, partial(reviewed_rows, model))
    check_pinnable(rows, settings)
    return updated(model, corpus, texts, added, rows, executor, options, settings)


def updated(
    model: Model,
    corpus: CorpusInput | None,
    texts: Iterable[str] | None,
    added: list[Term],
    rows: PinTables,
    executor: Executor | None,
    options: ReadOptions,
    settings: LearnSettings,
) -> Model:
    listed, inflections = with_listed(model.part(Corpus).terms, added), Inflections.in_model(model)
    corrections = TermCorrections(rows, listed, inflections, model)
    read, whole = read_more(model, corpus, texts, corrections.terms, options, settings, executor)
    held = corrections.pins(whole.evidence, settings)
    counts = dict(zip(whole.evidence.sample.terms, whole.evidence.mention_counts, strict=True))
    if missing := [term.name for term in added if not counts.get(term.name, 1)]:
        logger.warning("Terms with no mention (%d): %s.", len(missing), some_of(missing))
    pinned_pairs = read_pinned_pairs(
        rows.of_pairs, whole.evidence.pairs, inflections, _predicability_of(model)
    )
    return _relearnt(model, read, whole, held, pinned_pairs, executor)


def _relearnt(
    model: Model,
    read: Reading,
    corpus: Corpus,
    pins: Pins,
    pinned_pairs: PinnedPairs,
    executor: Executor | None,
) -> Model:
    """Learn again only the parts that the new evidence, settings or pins bear on."""
    stored, old, scheme = model.part(Corpus), _predicability_of(model), Scheme.of(model)
    is_richer = len(corpus.seen) > len(stored.seen) or corpus.terms != stored.terms
    reconsider = is_richer or _numbers(read.settings) != _numbers(model.part(Reading).settings)
    refits = is_richer or pinned_pairs != pinned_pairs_of(old)
    if not (reconsider or refits or pins != scheme.pins or lacks_descriptions(model)):
        return model
    evidence, parts = set_aside(corpus.evidence, pins)
    corpus, cells = replace(corpus, evidence=evidence), len(stored.evidence.pairs.counts)
    cells = model.part(Lineage).calibrated_cells if model.has(Lineage) else cells
    refitted, encoder = None, read.settings.categories.encoder
    if refits and read.settings.only != "categories" and len(evidence.pairs.counts):
        refit = Refit(old, cells, evidence.pairs, pinned_pairs, read.settings.seed, encoder=encoder)
        refitted, cells = _refitting(refit, executor), refit.newly_calibrated_cells
    if model.has(Categories):
        from sortal.pipeline.categories import learn_categories  # it loads Numba

        learning = corpus, read.settings, pins, model, executor, reconsider
        parts += [*on_one_thread(learn_categories, *learning), pins]
    if refitted:
        from sortal.pipeline.predicability import with_loans

        if old and not is_richer:  # only pins have changed, so the nouns have the same kin
            parts.append(replace(refitted(), borrowed=old.borrowed))
        else:
            parts.append(with_loans(refitted(), parts, encoder))
    parts.append(Lineage(_next_id(scheme, parts), cells))
    return model.amended(model_of(read, corpus, parts), without=[SetAside])


def _refitting(refit: Refit, executor: Executor | None) -> Callable[[], Predicability]:
    """A warm fit is short, so one worker does it while this process sees to the categories."""
    if not refit.is_warm:
        return partial(refit.run, executor)
    return begun(executor, refit.run, None)


def _predicability_of(model: Model) -> Predicability | None:
    return model.part(Predicability) if model.has(Predicability) else None


def _numbers(settings: LearnSettings) -> tuple[int | None, int | None]:
    return settings.categories.categories, settings.categories.feature_types


def _next_id(scheme: Scheme, parts: list[Part]) -> int:
    used = [known for part in parts if isinstance(part, Categories | Pins) for known in part.ids]
    return max(scheme.next_id, int(max(used, default=-1)) + 1)
