"""The shell that every page shares: a header, the styles, and scripts that draw some data."""

import base64
import hashlib
import json
import zlib
from collections.abc import Iterable, Sequence
from importlib.resources import files
from pathlib import Path
from typing import TYPE_CHECKING, Any

import jinja2
import msgspec
import numpy as np
from numpy.typing import ArrayLike

from sortal import __version__
from sortal.errors import InputError
from sortal.files import PathLike, replacing
from sortal.outputs.report.scripts import joined_modules

if TYPE_CHECKING:
    import pandas as pd

Record = dict[str, Any]  # anything that JSON can hold

_ASSETS = files("sortal.outputs.report") / "assets"


def is_page(path: PathLike | None) -> bool:
    return path is not None and Path(path).suffix.lower() in (".html", ".htm")


def check_page_name(path: PathLike) -> None:
    if not is_page(path):
        raise InputError(f"A browser would not open {path} as a page. End its name in .html.")


def write_page(path: PathLike, title: str, data: Record, entry: str, styles: Sequence[str]) -> None:
    """`entry` is the module that draws the page from `data`."""
    style = "\n".join(_asset(f"styles/{name}.css") for name in ("base", *styles))
    script = joined_modules(entry, _asset)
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
        key=hashlib.sha256(encoded.encode(errors="replace")).hexdigest()[:16],
    )
    with replacing(path) as stream:
        stream.write(page.encode(errors="replace"))


def template(name: str) -> jinja2.Template:
    return jinja2.Template(_asset(name), autoescape=True, undefined=jinja2.StrictUndefined)


def columns(records: Iterable[Record]) -> dict[str, list[Any]]:
    """Records with each key stated once. The script's `records` undoes it."""
    table: dict[str, list[Any]] = {}
    for record in records:
        for key, value in record.items():
            table.setdefault(key, []).append(value)
    return table


def frame_columns(frame: "pd.DataFrame") -> Record:
    """The same for a data frame, with null for what is missing."""
    return {name: json.loads(frame[name].to_json(orient="values")) for name in frame}


def packed(values: ArrayLike, kind: str) -> tuple[str, str]:
    """An array, flat and compressed. The script's `unpacked` undoes it."""
    array = np.ascontiguousarray(values, np.dtype(kind).newbyteorder("<"))
    return kind, base64.b64encode(zlib.compress(array.tobytes(), 4)).decode()


def _asset(name: str) -> str:
    return _ASSETS.joinpath(*name.split("/")).read_text(encoding="utf-8")


def _digest(source: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"
