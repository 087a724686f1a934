"""`sortal.update`."""

import os
from collections.abc import Iterable
from concurrent.futures import Executor
from typing import Any

from sortal.errors import InputError
from sortal.files import PathLike
from sortal.model.corpus import Corpus
from sortal.model_api import Model, load
from sortal.workers import workers


def update(
    model: Model | PathLike,
    inputs: Any = None,
    *,
    texts: Iterable[str] | None = None,
    terms: Any = None,
    types: Any = None,
    pins: Any = None,
    jobs: int | None = None,
    executor: Executor | None = None,
    **options: Any,
) -> Model:
    """Learn from more input, more terms or pins. The old model is left as it is.

    `inputs` is what `learn` or `learn_pairs` takes, as the model was learnt. `terms` adds terms.
    `pins` is an edited `model.categories`, a table of pairs with verdicts, a mapping from term to
    label, a file, or a list of these. Other keywords say how to read files, such as `where`, or
    set `categories` or `feature_types` anew. If nothing is new, the same model comes back.
    """
    model = load(model) if isinstance(model, str | os.PathLike) else model
    sizes = [options.get(name) for name in ("categories", "feature_types")]
    if all(given is None for given in (inputs, texts, terms, pins, *sizes)):
        raise InputError("There is nothing to learn from. Give more input, --terms or --pins.")
    with workers(executor, jobs) as pool:
        if model.has(Corpus):
            from sortal.pipeline.update.text import update_text

            if types is not None or "structure" in options:
                raise InputError("--types and --structure are for a model of tables, not of text.")
            return update_text(model, inputs, texts, terms, pins, pool, **options)
        from sortal.pipeline.update.tables import update_tables

        if texts is not None or terms is not None:
            raise InputError("This model was learnt from tables, so it takes no text and no terms.")
        if types is not None and inputs is None:
            raise InputError("Give --types with a table. It may be one that was read before.")
        return update_tables(model, inputs, types, pins, pool, **options)
