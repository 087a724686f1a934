"""`sortal learn`."""

from pathlib import Path
from typing import Annotated, Any

from typer import Option

from sortal.cli import reading
from sortal.cli.cluster import cluster
from sortal.cli.options import (
    Corpus,
    Jobs,
    Language,
    ModelOut,
    PinFiles,
    Scheduler,
    Seed,
    Stop,
    Tagger,
)
from sortal.files import check_output
from sortal.keywords import TextAndTermKeywords
from sortal.outputs.terminal import console
from sortal.settings import (
    PAPERS_MAX_AGE,
    CategorySettings,
    ContextSettings,
    Method,
    Only,
    TextSettings,
)

_OWN = ("out", "scheduler", "whole_sentences", "how_to_read")


def _number(help: str, default: str) -> Any:
    return Option(metavar="N", help=help, show_default=default)


def _context(*flags: str, help: str, **settings: Any) -> Any:
    return Option(*flags, help=help, rich_help_panel="Contexts", **settings)


@reading.options(TextAndTermKeywords)
def learn(
    corpus: Corpus,
    out: ModelOut,
    terms: Annotated[
        Path | None,
        Option(
            metavar="FILE",
            help="One term a line, or a table with a term column.",
            show_default="found in the text",
        ),
    ] = None,
    pins: PinFiles = None,
    stop: Stop = None,
    categories: Annotated[int | None, _number("How many categories.", "from the data")] = None,
    feature_types: Annotated[
        int | None, _number("How many feature types.", "from the data")
    ] = None,
    method: Annotated[
        Method,
        Option(
            case_sensitive=False,
            help="How to learn categories. bcf, bayescat and strudel are the BCF paper's.",
        ),
    ] = CategorySettings.method,
    only: Annotated[
        Only | None,
        Option(case_sensitive=False, help="Leave out the other of the two, to save time."),
    ] = None,
    language: Language = TextSettings.language,
    tagger: Tagger = None,
    encoder: Annotated[
        str | None,
        Option(
            metavar="NAME",
            help="Also use a pretrained sentence-transformers model, by name or folder.",
        ),
    ] = None,
    vectors: Annotated[
        Path | None,
        Option(metavar="FILE", help="Also use your own vectors: a table of term and numbers."),
    ] = None,
    sweeps: Annotated[
        int | None, _number("Sweeps of each chain of the sampler.", "until it settles; bcf: 1000")
    ] = None,
    chains: Annotated[
        int | None, _number("How many chains. The best is kept.", "1; bcf: 2")
    ] = None,
    seed: Seed = 0,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    window: Annotated[
        int | None,
        _context(
            metavar="N", help="How many content words on either side of a mention are its context."
        ),
    ] = ContextSettings.window,
    whole_sentences: Annotated[
        bool, _context("--whole-sentences", help="Take the whole sentence as the context.")
    ] = False,
    max_mentions: Annotated[
        int, _context(metavar="N", help="The most mentions sampled for a term.")
    ] = TextSettings.max_mentions,
    only_nouns_verbs_adjectives: Annotated[
        bool, _context("--only-nouns-verbs-adjectives", help="Leave names out of contexts.")
    ] = False,
    age_of_acquisition: Annotated[
        Path | None,
        _context(
            metavar="FILE",
            help="A table of word and age. Only words learnt by --max-age count as context.",
        ),
    ] = None,
    max_age: Annotated[
        float, _context(metavar="YEARS", help="See --age-of-acquisition.")
    ] = PAPERS_MAX_AGE,
    own_articles: Annotated[
        bool, _context("--own-articles", help="Use every sentence of a document titled by a term.")
    ] = False,
    keep_duplicates: Annotated[
        bool,
        _context(
            "--keep-duplicates",
            help="Count a sentence as often as it occurs, and keep template sentences.",
        ),
    ] = False,
    keep_repeats: Annotated[
        bool,
        _context("--keep-repeats", help="Count a term's other uses in a sentence as its context."),
    ] = False,
    **how_to_read: Any,
) -> None:
    """Learn categories, feature types and predicability from text."""
    options = keywords_of(locals())
    check_output(out, [*corpus, *(pins or ()), terms, stop, vectors, age_of_acquisition])
    from sortal.outputs.terminal.overview import show_overview
    from sortal.pipeline import text

    with cluster(scheduler) as executor:
        model = text.learn(**options, executor=executor, **how_to_read)
    model.save(out)
    show_overview(model, brief=True)
    console.err.print(f"Saved {out}. Try `sortal show` on it, alone or with a term.")


def keywords_of(options: dict[str, Any]) -> dict[str, Any]:
    """The command's options as the function's keywords."""
    keywords = {name: value for name, value in options.items() if name not in _OWN}
    return keywords | {"window": None} if options["whole_sentences"] else keywords
