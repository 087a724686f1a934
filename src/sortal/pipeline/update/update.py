"""`sortal.update`."""

from collections.abc import Iterable
from concurrent.futures import Executor

from sortal.errors import InputError
from sortal.files import PathLike
from sortal.inputs import CorpusInput, ObservationsInput, PinsInput, TableInput, TermsInput
from sortal.keywords import TableKeywords, TextAndTermKeywords
from sortal.model.corpus import Corpus
from sortal.model.descriptions import lacks_descriptions
from sortal.model_api import Model, opened
from sortal.pipeline.update.settings import SETTINGS
from sortal.readers.options import ReadOptions
from sortal.signatures import taking
from sortal.workers import workers

_READING = {*TextAndTermKeywords.__annotations__, *TableKeywords.__annotations__}


@taking(TextAndTermKeywords, TableKeywords)
def update(
    model: Model | PathLike,
    inputs: CorpusInput | ObservationsInput | None = None,
    *,
    texts: Iterable[str] | None = None,
    terms: TermsInput | None = None,
    types: TableInput | None = None,
    pins: PinsInput | None = None,
    categories: int | None = None,
    feature_types: int | None = None,
    jobs: int | None = None,
    executor: Executor | None = None,
    **settings: object,
) -> Model:
    """Learn from more input, more terms or pins. The old model is left as it is.

    If nothing is new, the same model comes back.

    Args:
        inputs: What `learn` or `learn_pairs` takes, as the model was learnt.
        texts: Strings, each a document, in place of `inputs`.
        terms: Terms to add.
        types: More rows of entity and type.
        pins: An edited table of the model's, a table of pairs with verdicts, a mapping from
            term to label, or a list of these.
        categories: A new number of categories.
        feature_types: A new number of feature types.
        settings: Other keywords of `learn` or `learn_pairs`, which must agree with the model.
            A `tagger` or an `encoder` that is a folder has to be given again.
    """
    options = ReadOptions.among(settings)
    settings = {name: value for name, value in settings.items() if name not in _READING}
    if unknown := sorted(settings.keys() - SETTINGS):
        raise TypeError(f"update() got an unexpected keyword argument '{unknown[0]}'")
    model, sizes = opened(model), {"categories": categories, "feature_types": feature_types}
    settings |= {name: size for name, size in sizes.items() if size is not None}
    has_input = any(given is not None for given in (inputs, texts, terms, pins, *sizes.values()))
    if not (has_input or lacks_descriptions(model)):
        raise InputError("There is nothing to learn from. Give more input, --terms or --pins.")
    with workers(executor, jobs) as pool:
        if model.has(Corpus):
            from sortal.pipeline.update.text import update_text

            if types is not None or "structure" in settings:
                raise InputError("--types and --structure are for a model of tables, not of text.")
            return update_text(model, inputs, texts, terms, pins, pool, options, settings)
        from sortal.pipeline.update.tables import update_tables

        if texts is not None or terms is not None:
            raise InputError("This model was learnt from tables, so it takes no text and no terms.")
        if types is not None and inputs is None:
            raise InputError("Give --types with a table. It may be one that was read before.")
        return update_tables(model, inputs, types, pins, pool, options, settings)
