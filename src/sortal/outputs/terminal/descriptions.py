"""Features, senses and contrasts, in the terminal."""

from collections.abc import Iterator

from rich.text import Text

from sortal.errors import InputError
from sortal.model.categories import Terms
from sortal.model.parts import Parts
from sortal.outputs.terminal.console import out, shown
from sortal.outputs.terminal.prose import cited, section
from sortal.queries.features import Feature, Quote, Sense, SenseReader, apart, quoted
from sortal.queries.names import placed_terms
from sortal.queries.similarity import term_vectors
from sortal.wording import counted

_FEATURES_A_SENSE = 8


def feature_lines(features: list[Feature]) -> Iterator[Text]:
    """By relation. An inherited feature stands in brackets."""
    grouped: dict[str, list[str]] = {}
    for feature in features:
        word = feature.word if feature.mentions else f"({feature.word})"
        grouped.setdefault(feature.heading, []).append(word)
    for heading, words in grouped.items():
        yield Text.assemble((f"{heading}: ", "cyan"), shown(", ".join(words)))


def sense_lines(model: Parts, senses: list[Sense]) -> Iterator[Text]:
    quotes = [sense.quote for sense in senses if sense.quote]
    if len(quotes) < len(senses):
        quotes = quoted(model, [sense.examples[0] for sense in senses])
    for sense, quote in zip(senses, quotes, strict=True):
        where = "category {}, {}".format(*sense.category) if sense.category else "no category"
        heading = shown(f"{sense.number} ({sense.share:.0%}; {where}): ")
        yield Text.assemble((heading, "cyan"), shown(", ".join(sense.words)))
        if sense.number > 1 and sense.features:
            yield Text("; ").join(feature_lines(sense.features[:_FEATURES_A_SENSE]))
        yield quotation(quote)


def quotation(quote: Quote) -> Text:
    before, mention, after, source = quote
    return cited(Text.assemble(shown(before), (shown(mention), "bold"), shown(after)), source)


def show_contrast(model: Parts, name: str, other: str) -> None:
    terms = placed_terms(model, [name, other])
    first, second = (senses[0].features for senses in SenseReader(model).senses(terms))
    name, other = (shown(model.part(Terms).names[term]) for term in terms)
    similarity = term_vectors(model)[terms].prod(axis=0).sum()
    out.print(Text.assemble((f"{name} and {other}", "bold"), f" (similarity {similarity:.2f})"))
    section(f"Marks {name}, and not {other}", feature_lines(apart(first, second)))
    section(f"Marks {other}, and not {name}", feature_lines(apart(second, first)))
    theirs = {feature.word for feature in second}
    section("Both", feature_lines([feature for feature in first if feature.word in theirs]))


def show_feature(model: Parts, name: str, word: str) -> None:
    """The sentences behind one of a term's features."""
    terms = placed_terms(model, [name])
    name, (senses,) = model.part(Terms).names[terms[0]], SenseReader(model).senses(terms)
    features = [feature for sense in senses for feature in sense.features]
    found = [feature for feature in features if feature.word.casefold() == word.casefold()]
    if not found:
        listed = ", ".join(feature.word for feature in senses[0].features) or "none"
        raise InputError(f"'{name}' has no feature '{word}'. It has: {listed}.")
    for feature in found:
        why = counted(feature.mentions, "mention") if feature.mentions else "inherited"
        heading = shown(f"{name} {feature.heading} {feature.word} ({why})")
        section(heading, map(quotation, quoted(model, feature.examples)))
