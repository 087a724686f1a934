"""Decorators that declare a function's `**` keywords, for `help` and the command line."""

import re
from collections.abc import Callable, Collection, Iterable
from functools import wraps
from inspect import Parameter, getdoc, signature
from typing import Any, TypeVar, cast

from sortal.keywords import MEANINGS

Function = TypeVar("Function", bound=Callable[..., Any])


def with_keywords(function: Function, added: Iterable[Parameter]) -> Function:
    """Put these keywords in the place of the function's `**`. One typed as `object` stays."""
    own = signature(function).parameters.values()
    kept = [p for p in own if p.kind != p.VAR_KEYWORD or p.annotation is object]
    keywords = [parameter.replace(kind=Parameter.KEYWORD_ONLY) for parameter in added]
    parameters = sorted(kept + keywords, key=lambda parameter: parameter.kind)
    function.__dict__["__signature__"] = signature(function).replace(parameters=parameters)
    function.__annotations__ |= {parameter.name: parameter.annotation for parameter in keywords}
    return function


def taking(*groups: type) -> Callable[[Function], Function]:
    """Declare the keywords of these groups, refuse others, and describe all shared keywords."""
    types = {name: kind for group in groups for name, kind in group.__annotations__.items()}
    added = [
        Parameter(name, Parameter.KEYWORD_ONLY, default=None, annotation=types[name])
        for name in MEANINGS
        if name in types
    ]

    def declare(function: Function) -> Function:
        @wraps(with_keywords(function, added))
        def checked(*arguments: object, **keywords: object) -> object:
            arguments_of(function, *arguments, **keywords)
            return function(*arguments, **keywords)

        return _described(cast(Function, checked), MEANINGS)

    return declare


def taking_options_of(
    other: Callable[..., Any], but: Collection[str]
) -> Callable[[Function], Function]:
    """Declare the other's options that the function lacks, and describe them as it does."""

    def declare(function: Function) -> Function:
        left_out = {*but, *signature(function).parameters}
        added = [p for p in signature(other).parameters.values() if p.name not in left_out]
        return _described(with_keywords(function, added), entries_of(other))

    return declare


def arguments_of(function: Callable[..., Any], /, *given: Any, **named: Any) -> dict[str, Any]:
    """Every argument of a call, with the defaults of those that were not given."""
    try:
        bound = signature(function).bind(*given, **named)
    except TypeError as error:
        raise TypeError(f"{function.__name__}() {error}") from None
    bound.apply_defaults()
    return bound.arguments


def entries_of(documented: object, section: str = "Args") -> dict[str, str]:
    """The lines `name: meaning` of a section of a docstring."""
    lines = (getdoc(documented) or "").partition(f"\n{section}:")[2].partition("\n\n")[0]
    entries = re.findall(r"\n {4}(\w[\w, ]*): (.*(?:\n {8}.*)*)", lines)
    return {name: " ".join(meaning.split()) for name, meaning in entries}


def _described(function: Function, meanings: dict[str, str]) -> Function:
    """Add a line to the docstring, which ends with "Args:", for each parameter that has none."""
    own = entries_of(function)
    lacking = [name for name in signature(function).parameters if name not in own]
    lines = [f"\n    {name}: {meanings[name]}" for name in lacking if name in meanings]
    function.__doc__ = (getdoc(function) or "") + "".join(lines)
    return function
