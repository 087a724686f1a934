"""Writing a figure to a file."""

from pathlib import Path

from matplotlib.figure import Figure

from sortal.files import PathLike, replacing


def save_figure(figure: Figure, path: PathLike) -> None:
    """The path's extension gives the format."""
    with replacing(path) as stream:
        figure.savefig(stream, format=Path(path).suffix[1:].lower(), dpi=150)
