"""`sortal.make_study`: a blind sheet of intrusion items from several models, and its key."""

import logging
from collections.abc import Iterator, Mapping
from typing import Any, Literal, NamedTuple

import numpy as np
import pandas as pd
from xxhash import xxh32_hexdigest

from sortal.errors import InputError
from sortal.evaluation.intrusion_items import SHOWN, feature_type_items, word_items
from sortal.files import PathLike
from sortal.model.categories import FeatureTypes
from sortal.model.parts import Parts
from sortal.model_api import Model, opened

logger = logging.getLogger(__name__)

Task = Literal["word", "feature-type"]
OPTIONS = [f"option_{number}" for number in range(1, SHOWN + 2)]
_TASKS = {
    "word": (word_items, "Which word does not belong with the others?"),
    "feature-type": (feature_type_items, "Which group of words does not describe the category?"),
}


class Study(NamedTuple):
    sheet: pd.DataFrame  # for participants: item, task, question, category and the options
    key: pd.DataFrame  # item, task, model, subject, answer (an option's number) and the options


def make_study(
    models: Mapping[str, Model | PathLike],
    *,
    task: Task | None = None,
    items: int | None = None,
    seed: int = 0,
) -> Study:
    """Shuffled items for participants, and their key.

    Args:
        models: Each model, or its file, by name.
        task: "word" or "feature-type". By default, both.
        items: The most items for each model and task.
        seed: The same input and seed give the same result.
    """
    if task is not None and task not in _TASKS:
        raise InputError(f"The task is 'word' or 'feature-type', not {task!r}.")
    if not isinstance(models, Mapping) or not models:
        raise InputError('Give the models by name, as in {"bcf": model}.')
    if items is not None and items < 1:
        raise InputError(f"items must be at least 1, not {items}.")
    named = {name: opened(model) for name, model in models.items()}
    for name, model in named.items():
        if not model.has(FeatureTypes):
            raise InputError(f"{name}: {FeatureTypes.ABSENT}")
    rng = np.random.default_rng(seed)
    rows = pd.DataFrame(
        row
        for chosen in ([task] if task else _TASKS)
        for name in sorted(models)
        for row in _rows(name, named[name], chosen, items, rng)
    )
    if rows.empty:
        raise InputError("No item could be made. Learn a model with more feature types.")
    rows = rows.iloc[rng.permutation(len(rows))].sort_values("task", kind="stable")
    # The ids carry a mark of the whole study, so that responses cannot meet another study's key.
    mark = xxh32_hexdigest(rows.to_csv(index=False).encode())[:4]
    rows.insert(0, "item", [f"q{mark}_{number:03}" for number in range(1, len(rows) + 1)])
    rows = rows.reset_index(drop=True)
    return Study(
        rows[["item", "task", "question", "category", *OPTIONS]],
        rows[["item", "task", "model", "subject", "answer", *OPTIONS]],
    )


def _rows(
    name: str, model: Parts, task: str, most: int | None, rng: np.random.Generator
) -> Iterator[dict[str, Any]]:
    items_of, question = _TASKS[task]
    items = list(items_of(model, rng))
    if not items:
        logger.warning("%s gives no %s item: its feature types are too few or small.", name, task)
    for chosen in rng.permutation(len(items))[:most]:
        item, order = items[chosen], rng.permutation(len(OPTIONS))
        options = [*item.belonging, item.intruder]
        yield {
            "task": task,
            "question": question,
            "category": item.category,
            "model": name,
            "subject": item.subject,
            "answer": int(order.argmax()) + 1,
            **{column: options[place] for column, place in zip(OPTIONS, order, strict=True)},
        }
