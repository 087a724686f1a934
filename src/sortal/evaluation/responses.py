"""Reading a study's key, and the responses that a survey tool gives back."""

import re

import pandas as pd

from sortal.errors import InputError
from sortal.evaluation.study import OPTIONS
from sortal.readers.cleaning import label_key
from sortal.readers.options import ReadOptions
from sortal.readers.tables.columns import Column
from sortal.readers.tables.table import TableSource, opened_grid, read_table, require_filled

_ITEM = Column("item", ("item id", "question id"))
_RESPONSE = Column("response", ("choice", "answer", "selected"))
_PARTICIPANT = Column("participant", ("participant id", "worker", "workerid", "rater"))
_ITEM_ID = re.compile(r"\b(q[0-9a-f]{4})[_ ](\d{3,})\b")
_NUMBERS = [str(number) for number in range(1, len(OPTIONS) + 1)]


def read_key(source: TableSource, options: ReadOptions) -> pd.DataFrame:
    """Indexed by item, with `answer` as an option's position from 0."""
    names = ["item", "task", "model", "answer", *OPTIONS]
    key = read_table(source, [Column(name) for name in names], options=options)
    require_filled(key, *names)
    key["task"], key["answer"] = key["task"].map(label_key), key["answer"].str.removesuffix(".0")
    _refuse(key, key.duplicated("item"), "the item '{item}' is listed twice")
    _refuse(key, ~key["answer"].isin(_NUMBERS), "the answer '{answer}' is not an option's number")
    return key.assign(answer=key["answer"].astype(int) - 1).set_index("item")


def read_responses(source: TableSource, key: pd.DataFrame, options: ReadOptions) -> pd.DataFrame:
    """Item and choice (an option's position), from a row for each response or each participant."""
    table = _by_participant(source, options)
    if table is None:
        table = read_table(source, [_ITEM, _RESPONSE], [_PARTICIPANT], options)
    name, table = table.attrs["source"], table[table["response"] != ""]
    if table.empty:
        raise InputError(f"{name} has no responses: every one is blank.")
    problem = "the key has no item '{item}'. Use the key that was made with this sheet"
    _refuse(table, ~table["item"].isin(key.index), problem)
    if "participant" in table:
        twice = table.duplicated(["participant", "item"]) & (table["participant"] != "")
        _refuse(table, twice, "'{participant}' answers the item {item} a second time")
    choices = _choices(key)
    answers = zip(table["item"], map(label_key, table["response"]), strict=True)
    table = table.assign(choice=[choices.get(answer, -1) for answer in answers])
    problem = "'{response}' is not an option of the item {item}. Give its text, or 1 to 6"
    _refuse(table, table["choice"] < 0, problem)
    return table[["item", "choice"]]


def _by_participant(source: TableSource, options: ReadOptions) -> pd.DataFrame | None:
    """If headings hold item ids, as a survey tool's export has them: their cells, one a row."""
    with opened_grid(source, [_ITEM, _RESPONSE], options) as whole:
        grid, rows = whole.body()
    ids = [_ITEM_ID.search(heading.lower()) for heading in grid.header]
    cells = [
        pd.DataFrame({"item": "_".join(found.groups()), "response": rows[position]})
        for position, found in enumerate(ids)
        if found
    ]
    if not cells:
        return None
    table = pd.concat(cells)
    table.attrs = {"source": grid.name}
    return table


def _choices(key: pd.DataFrame) -> dict[tuple[str, str], int]:
    """An option may be given by its text, its number or its column's name."""
    return {
        (item, label_key(spelling)): place
        for item, *texts in key[OPTIONS].itertuples()
        for place, (text, number) in enumerate(zip(texts, _NUMBERS, strict=True))
        for spelling in (text, number, f"{number}.0", OPTIONS[place])
    }


def _refuse(table: pd.DataFrame, wrong: pd.Series, problem: str) -> None:
    if wrong.any():
        row = table.iloc[wrong.to_numpy().argmax()]
        raise InputError(f"{table.attrs['source']}, line {row.name}: {problem.format(**row)}.")
