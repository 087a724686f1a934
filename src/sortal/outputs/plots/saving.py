"""Writing a figure to a file."""

from pathlib import Path
from typing import Any

from matplotlib import rc_context
from matplotlib.figure import Figure

from sortal.errors import InputError
from sortal.files import PathLike, replacing

# With no date and no random ids, the same figure gives the same bytes. Publishers refuse the
# Type 3 fonts that a PDF would otherwise have.
_METADATA: dict[str, dict[str, None]] = {
    "png": {},
    "svg": {"Date": None},
    "pdf": {"CreationDate": None},
}
_STYLE: dict[Any, Any] = {"pdf.fonttype": 42, "svg.hashsalt": "sortal"}


def figure_format(path: PathLike) -> str:
    format = Path(path).suffix[1:].lower()
    if format not in _METADATA:
        raise InputError(f"Cannot write a figure as {path}. End its name in .png, .svg or .pdf.")
    return format


def save_figure(figure: Figure, path: PathLike, dpi: int = 150) -> None:
    """The path's extension gives the format."""
    format = figure_format(path)
    with replacing(path) as stream, rc_context(_STYLE):
        figure.savefig(stream, format=format, dpi=dpi, metadata=_METADATA[format])
