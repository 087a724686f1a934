"""A schema in the terminal, as one would sketch it: each kind, and under it its relations."""

import pandas as pd
from rich.table import Table
from rich.text import Text

from sortal.model.parts import Parts
from sortal.outputs.terminal.console import out, shown
from sortal.queries.schema_table import schema_table
from sortal.wording import counted

_KINDS, _RELATIONS = 25, 25


def show_schema(model: Parts) -> None:
    table = schema_table(model)
    if table.empty:
        return
    out.print("Schema", style="bold")
    kinds = list(table.groupby(["kind", "kind_name"], sort=False))
    for (kind, _), rows in kinds[:_KINDS]:
        out.print(
            Text.assemble("\n", (shown(kind), "bold"), (f" [{rows['members'].iloc[0]:,}]", "dim"))
        )
        grid = Table.grid("", "", "", "", "", padding=(0, 2))
        for column in grid.columns[:-1]:
            column.no_wrap = True
        for row in rows.head(_RELATIONS).itertuples():
            most = "*" if pd.isna(row.most) else row.most
            doubt = {"firm": "", "weak": " (weak)", "none": " (no rule)"}[row.strength]
            if row.exceptions:
                doubt += f" ({counted(row.exceptions, 'exception')})"
            grid.add_row(
                "",
                Text(shown(row.relation), "cyan"),
                f"{most}" if most == row.least else f"{row.least}..{most}",
                Text(f"{100 * row.support // row.members or '<1':>3}%", "dim"),
                Text.assemble(shown(row.values), (doubt, "dim")),
            )
        out.print(grid)
        if len(rows) > _RELATIONS:
            out.print(f"  and {len(rows) - _RELATIONS:,} more", style="dim")
    legend = (
        "\nEach kind [its members]; each relation's number of values, who has it, and its values."
    )
    if len(kinds) > _KINDS:
        legend += f" Smaller kinds not drawn: {len(kinds) - _KINDS:,}."
    out.print(f"{legend} `sortal export MODEL schema` lists it all.\n", style="dim")
