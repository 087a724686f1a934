"""The shell that every page shares: a header, the styles, and scripts that draw some data."""

import base64
import hashlib
from collections.abc import Iterable, Sequence
from importlib.resources import files
from pathlib import Path
from typing import Any

import jinja2
import msgspec

from sortal import __version__
from sortal.errors import InputError
from sortal.files import PathLike, replacing

_ASSETS = files("sortal.outputs.report") / "assets"


def is_page(path: PathLike | None) -> bool:
    return path is not None and Path(path).suffix.lower() in (".html", ".htm")


def check_page_name(path: PathLike) -> None:
    if not is_page(path):
        raise InputError(f"A browser would not open {path} as a page. End its name in .html.")


def write_page(path: PathLike, title: str, data: dict[str, Any], assets: Sequence[str]) -> None:
    """`assets` names styles and scripts. The scripts share one scope, in order, and read `data`."""
    style, script = (
        "\n".join(_asset(name) for name in ("base.css", "dom.js", *assets) if name.endswith(kind))
        for kind in (".css", ".js")
    )
    # With no "<" in the data, no text of a user's can end its element or open another.
    encoded = msgspec.json.encode(data).decode().replace("<", "\\u003c")
    page = template("page.html").render(
        title=title,
        version=__version__,
        policy=f"default-src 'none'; style-src {_digest(style)}; script-src {_digest(script)}; "
        "base-uri 'none'; form-action 'none'",
        style=style,
        script=script,
        data=encoded,
    )
    with replacing(path) as stream:
        stream.write(page.encode(errors="replace"))


def template(name: str) -> jinja2.Template:
    return jinja2.Template(_asset(name), autoescape=True, undefined=jinja2.StrictUndefined)


def columns(records: Iterable[dict[str, Any]]) -> dict[str, list[Any]]:
    """Records with each key stated once. The script's `records` undoes it."""
    table: dict[str, list[Any]] = {}
    for record in records:
        for key, value in record.items():
            table.setdefault(key, []).append(value)
    return table


def _asset(name: str) -> str:
    return (_ASSETS / name).read_text(encoding="utf-8")


def _digest(source: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"
