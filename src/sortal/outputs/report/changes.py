"""What changed between two models, as a page."""

from sortal.files import PathLike
from sortal.model.comparison import Changes
from sortal.outputs.report.page import check_page_name, frame_columns, write_page


def write_changes(changes: Changes, path: PathLike, title: str) -> None:
    check_page_name(path)
    data = {
        "compared": changes.compared,
        "notes": changes.notes,
        "terms": frame_columns(changes.terms),
        "categories": frame_columns(changes.categories),
        "lone": changes.lone_terms,
    }
    write_page(path, title, data, "changes.js", ["table", "changes"])
