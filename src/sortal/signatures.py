"""Options that several functions or commands take, written in one of them."""

import re
from collections.abc import Callable, Collection, Iterable
from inspect import Parameter, signature
from typing import Any, TypeVar

Function = TypeVar("Function", bound=Callable[..., Any])


def with_keywords(function: Function, added: Iterable[Parameter]) -> Function:
    """Declare the keywords that a function takes as its `**`, for `help` and the command line."""
    own = [p for p in signature(function).parameters.values() if p.kind != p.VAR_KEYWORD]
    keywords = [parameter.replace(kind=Parameter.KEYWORD_ONLY) for parameter in added]
    function.__dict__["__signature__"] = signature(function).replace(parameters=own + keywords)
    function.__annotations__ |= {parameter.name: parameter.annotation for parameter in keywords}
    return function


def taking_options_of(
    other: Callable[..., Any], but: Collection[str]
) -> Callable[[Function], Function]:
    """Declare the other's options that the function lacks, with their lines under "Args:"."""

    def add_to(function: Function) -> Function:
        left_out = {*but, *signature(function).parameters}
        added = [p for p in signature(other).parameters.values() if p.name not in left_out]
        entries = re.finditer(r"\n( +)(\w+): .*(\n\1 .*)*", other.__doc__ or "")
        described = (entry[0] for entry in entries if entry[2] not in left_out)
        function.__doc__ = (function.__doc__ or "").rstrip() + "".join(described)
        return with_keywords(function, added)

    return add_to


def arguments_of(function: Callable[..., Any], **given: Any) -> dict[str, Any]:
    """Every argument of a call, with the defaults of those that were not given."""
    try:
        bound = signature(function).bind(**given)
    except TypeError as error:
        raise TypeError(f"{function.__name__}() {error}") from None
    bound.apply_defaults()
    return bound.arguments
