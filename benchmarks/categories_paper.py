"""The BCF paper's experiments on wikipedia-concepts, as the tables of docs/reproduction.md.

It takes about 4 minutes.
"""

import pandas as pd

import sortal
from benchmarks.common import parser, report
from sortal.evaluation.bcf_paper.readable import methods_across
from sortal.evaluation.bcf_paper.settings import Effort


def print_markdown(title: str, table: pd.DataFrame) -> None:
    rows = [table.columns, ["---"] * table.shape[1], *table.astype(str).to_numpy()]
    print(f"\n{title}\n", *(f"| {' | '.join(map(str, row))} |" for row in rows), sep="\n")


def main() -> None:
    options = parser(__doc__)
    options.add_argument("--runs", type=int, default=Effort.runs)
    options.add_argument("--sweeps", type=int, default=Effort.sweeps)
    given = options.parse_args()
    tables = sortal.reproduce_categories(
        given.data / "corpora/wikipedia-concepts.jsonl.xz",
        given.data / "categories/fountain-lapata.tsv",
        age_of_acquisition=given.data / "lexicons/age-of-acquisition.tsv",
        runs=given.runs,
        sweeps=given.sweeps,
        jobs=1,
    ).tables
    for what, ours, _ in tables["data"].to_numpy():
        report(what, f"{ours:,}")
    print_markdown("Table 1", methods_across(tables["table-1"], digits=3))
    for condition, rows in tables["table-2"].groupby("condition", sort=False):
        print_markdown(f"Table 2, {condition}", methods_across(rows, digits=3))
    print_markdown("Table 3", tables["table-3"])
    print_markdown("Significance", tables["significance"])


if __name__ == "__main__":
    main()
