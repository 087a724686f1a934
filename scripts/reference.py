"""Write the manual's reference pages from the code: `make docs`."""

import inspect
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from enum import EnumType
from pathlib import Path
from typing import Any, get_args

from typer.main import get_command

import sortal
from sortal import limits
from sortal.cli.app import app_with
from sortal.keywords import MEANINGS
from sortal.outputs.exports import TABLES
from sortal.signatures import entries_of

DOCS = Path(__file__).parent.parent / "docs"
NOTICE = "<!-- Written from the code by scripts/reference.py. Edit that, and run `make docs`. -->"

COMMANDS = """\
Results go to standard output, and progress and notes to standard error. If a run fails or is
stopped, an older file at `--out` stays whole. Temporary files go to `TMPDIR`, as `sortal-*`."""

STATUSES = [
    ("0", "Done."),
    ("1", "`audit --strict` failed, or the machine did: a full disk, no memory, a lost worker."),
    ("2", "Bad input. One message names the cause."),
    ("130, 143", "Stopped by Ctrl-C or by SIGTERM."),
    ("141", "The pipe was closed."),
]

PYTHON = """\
Everything here is in the package `sortal`, and keywords have the names of the commands' options.
Bad input raises `sortal.InputError`, a `ValueError`. Notes go to the logger `sortal`. A script
needs no `if __name__ == "__main__"` guard."""

ESTIMATORS = """\
These follow scikit-learn: they have `fit` and `get_params`, and their fitted attributes end in an
underscore. `Stimuli` and `PairCounts` are their input."""

COLUMNS = """\
Each table is a pandas data frame in Python. Columns keep their names and order, and new ones go
last. Ids are the same in every table, plot and export. Lines and ranks count from 1. A column
that an [older model](model-file.md) lacks is empty."""

LIMITS = """\
Input past a limit is refused, with a message that names the limit. Plain text and JSON Lines are
read piece by piece, and may be of any size. Only `--encoder`, which downloads the model that it
names, and `--scheduler` use the network."""

COMMAND_OF_METHOD = {
    "contrast": "show MODEL TERM --against OTHER",
    "feature_sentences": "show MODEL TERM --feature WORD",
    "guess": "guess MODEL TEXT",
    "guess_texts": "guess MODEL --texts FILE",
    "ask_pairs": "ask MODEL --pairs FILE",
    "audit": "audit MODEL TABLE",
    "blanks": "audit MODEL TABLE --blanks",
}


def commands_page() -> Iterator[str]:
    commands = dict(commands_in(get_command(app_with()), "sortal"))
    rows = {name: [_option_row(c, p) for p in _options(c)] for name, c in commands.items()}
    uses = Counter(row for own in rows.values() for row in own)
    shared = sorted(row for row, count in uses.items() if count > 2)
    yield from ("# Commands", COMMANDS)
    yield _table(("command", "does"), ((_link(name), c.help) for name, c in commands.items()))
    first_with: dict[tuple[str, str], str] = dict.fromkeys(shared, "shared options")
    for name, command in commands.items():
        yield from _command_section(name, command, rows[name], first_with)
    yield from ("## Shared options", _table(("option", "meaning"), shared))
    yield from ("## Exit status", _table(("status", "meaning"), STATUSES))


def _command_section(
    name: str, command: Any, rows: list[tuple[str, str]], first_with: dict[tuple[str, str], str]
) -> Iterator[str]:
    """An option is described where it first comes, and is only named after that."""
    arguments = [p for p in command.params if p.param_type_name == "argument"]
    names = [
        p.metavar or (p.name.upper() if p.required else f"[{p.name.upper()}]") for p in arguments
    ]
    required = [_flag(command, p) for p in _options(command) if p.required]
    yield from (f"## {name}", f"`{' '.join([name, *names, *required])}`")
    own = [(f"`{n}`", p.help) for n, p in zip(names, arguments, strict=True) if n != "MODEL"]
    own += [row for row in rows if first_with.setdefault(row, name) == name]
    if own:
        yield _table(("argument or option", "meaning"), own)
    for place in dict.fromkeys(first_with[row] for row in rows if first_with[row] != name):
        flags = [row[0].strip("`").split()[0] for row in rows if first_with[row] == place]
        yield f"From {_link(place)}: {_in_code(flags)}."


def commands_in(command: Any, name: str) -> Iterator[tuple[str, Any]]:
    if not hasattr(command, "commands"):
        yield name, command
    for word, inner in getattr(command, "commands", {}).items():
        yield from commands_in(inner, f"{name} {word}")


def _options(command: Any) -> list[Any]:
    return [p for p in command.params if p.param_type_name == "option" and not p.hidden]


def _flag(command: Any, option: Any) -> str:
    if option.is_flag:
        return " / ".join(option.opts + option.secondary_opts)
    annotation = inspect.signature(command.callback).parameters[option.name].annotation
    return f"{option.opts[0]} {option.metavar or '|'.join(_choices(annotation))}"


def _choices(annotation: object) -> list[str]:
    if isinstance(annotation, EnumType):
        return [member.value for member in annotation]
    if isinstance(annotation, str):
        return [annotation]
    return [choice for inner in get_args(annotation) for choice in _choices(inner)]


def _option_row(command: Any, option: Any) -> tuple[str, str]:
    default = option.show_default if isinstance(option.show_default, str) else option.default
    has_default = default is not None and not (option.is_flag or option.required)
    return f"`{_flag(command, option)}`", option.help + f" Default: {default}." * has_default


def python_page() -> Iterator[str]:
    public = {name: getattr(sortal, name) for name in sortal.__all__}
    yield from ("# Python", PYTHON, "## Functions")
    described = set(MEANINGS.items())
    functions = {name: item for name, item in public.items() if inspect.isfunction(item)}
    for name in sorted(functions, key=lambda name: not name.startswith("learn")):
        yield from _entry(name, functions[name], described)
    yield from ("## Model", _prose(sortal.Model))
    yield f"These attributes are [tables](tables.md): {_in_code(map(_attribute, TABLES))}."
    for name, method in [*vars(sortal.Model).items(), ("save", sortal.Model.save)]:
        if inspect.isfunction(method) and not name.startswith("_"):
            yield from _entry(f"model.{name}", method, described)
    yield from ("## Shared keywords", _table(("keyword", "meaning"), _rows(MEANINGS)))
    yield from ("## Plots", inspect.getdoc(sortal.plot) or "")
    plots = {name: getattr(sortal.plot, name) for name in sortal.plot.__all__}
    rows = ((_call(f"plot.{name}", plot), _prose(plot)) for name, plot in plots.items())
    yield _table(("function", "draws"), rows)
    yield from ("## Estimators", ESTIMATORS)
    for name, item in public.items():
        if inspect.isclass(item) and item not in (sortal.Model, sortal.InputError):
            yield from _entry(name, item, described)


def _entry(
    name: str, item: Callable[..., object], described: set[tuple[str, str]]
) -> Iterator[str]:
    """A parameter is left to the signature if it has been described in the same words before."""
    yield from (f"### {name}", _call(name, item), _prose(item))
    if own := [entry for entry in entries_of(item).items() if entry not in described]:
        yield "\n".join(f"- {names}: {meaning}" for names, meaning in _rows(dict(own)))
    if name in ("learn", "model.audit"):
        described.update(own)


def _call(name: str, item: Callable[..., object]) -> str:
    signature = inspect.signature(item)
    bare = [
        p.replace(annotation=p.empty) for p in signature.parameters.values() if p.name != "self"
    ]
    return f"`{name}{inspect.Signature(bare)}`"


def tables_page() -> Iterator[str]:
    yield from ("# Tables", COLUMNS)
    commands = {_attribute(name): f"export MODEL {name}" for name in TABLES} | COMMAND_OF_METHOD
    tables = {f"model.{name}": (getattr(sortal.Model, name), c) for name, c in commands.items()}
    tables["sortal.find_terms"] = sortal.find_terms, "terms CORPUS"
    for name, (item, command) in tables.items():
        yield f"## {name.partition('.')[2].replace('_', '-')}"
        yield f"From `sortal {command}` or `{name}`. {_prose(item)}"
        if columns := entries_of(item, "Columns"):
            yield _table(("column", "holds"), _rows(columns))


def limits_page() -> Iterator[str]:
    stated = [limit for limit in vars(limits).values() if isinstance(limit, limits.Limit)]
    yield from ("# Limits", LIMITS)
    yield _table(("at most", "what"), map(_limit_row, stated))


def _limit_row(limit: limits.Limit) -> tuple[str, str]:
    return f"{limit.most:,}" + f" ({limit.most >> 20:,} MiB)" * ("bytes" in limit.what), limit.what


def _prose(item: object) -> str:
    paragraphs = (inspect.getdoc(item) or "").split("\n\n")
    return "\n\n".join(
        " ".join(p.split()) for p in paragraphs if not p.startswith(("Args:", "Columns:"))
    )


def _rows(entries: dict[str, str]) -> list[tuple[str, str]]:
    return [(_in_code(names.split(", ")), meaning) for names, meaning in entries.items()]


def _table(header: tuple[str, str], rows: Iterable[tuple[str, str]]) -> str:
    escaped = ([cell.replace("|", r"\|") for cell in row] for row in [header, ("---",) * 2, *rows])
    return "\n".join(f"| {' | '.join(row)} |" for row in escaped)


def _in_code(names: Iterable[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)


def _link(heading: str) -> str:
    return f"[{heading}](#{heading.replace(' ', '-')})"


def _attribute(table: str) -> str:
    return table.replace("-", "_")


def pages() -> dict[Path, str]:
    writers = {
        "reference/commands.md": commands_page,
        "reference/python.md": python_page,
        "reference/tables.md": tables_page,
        "limits.md": limits_page,
    }
    return {DOCS / name: "\n\n".join([NOTICE, *page()]) + "\n" for name, page in writers.items()}


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, encoding="utf-8")
