"""An audit in the terminal: a few findings, and the totals."""

from collections.abc import Callable

import pandas as pd
from rich.text import Text

from sortal.outputs.terminal.console import out, shown
from sortal.wording import counted

_DRAWN, _DRAWN_OF_A_PATTERN, _PATTERNS = 20, 3, 10
_LONGEST_NAME = 60


def draw(
    findings: pd.DataFrame, top: int | None, display: Callable[[str], str], by_truth: bool = False
) -> int:
    """Two lines a finding, as a table this wide would fold into a maze. Says how many it drew."""
    if top is None and not by_truth and "pattern" in findings and findings["pattern"].any():
        findings = findings.groupby("pattern", sort=False).head(_DRAWN_OF_A_PATTERN)
    findings = findings.head(top or _DRAWN)
    for row in findings.to_dict("records"):
        lead = _chance(row["truth"]) if by_truth else row["verdict"]
        line = Text(f"{lead:8} ", "yellow" if by_truth or lead == "unsure" else "red")
        line = Text.assemble(line, (f"{shown(row['file'])}:{row['line']}", "dim"))
        for column in ("head", "relation", "tail") if "head" in row else ("object", "predicate"):
            name = shown(display(row[column]))
            name = name[:_LONGEST_NAME] + "…" * (len(name) > _LONGEST_NAME)
            line.append(f"  {name}", "bold" if row[column] == row["object"] else None)
        if row.get("check"):
            line.append(f"  [{row['check']}]", "dim")
        out.print(line, soft_wrap=True)
        is_unsaid = row["suggestion"] and not row.get("check")  # a check's reason gives its own
        likelier = f" Suggestion: {display(row['suggestion'])}." if is_unsaid else ""
        out.print(f"{'':9}{shown(row['reason'] + likelier)}", soft_wrap=True)
    return len(findings)


def _chance(truth: float) -> str:
    return "unknown" if truth == 0.5 else f"{truth:.0%} true"


def notes_on_rows(findings: pd.DataFrame) -> list[str]:
    verdicts, totals = findings["verdict"].value_counts(), findings.attrs
    listed = ["nonsense", *["unknown"] * ("unknown" in verdicts), "unsure", "sensible"]
    tally = ", ".join(f"{verdicts.get(verdict, 0):,} {verdict}" for verdict in listed)
    notes = [f"{counted(totals['rows'], 'row')}: {tally}.", *_patterns(findings)]
    if "unsure" in verdicts:
        notes.append(
            "An unsure row is odd, but may only be rare, or clash with a row that is wrong."
        )
    if unknown := totals.get("truth_unknown"):
        notes.append(
            f"The truth of {counted(unknown, 'triple')} is not known, and is given as 0.5."
        )
    if totals["ignored"]:
        notes.append(f"{totals['ignored']:,} ignored.")
    notes += _unmatched(findings)
    if totals["unjudged"]:
        share = "No row" if findings.empty else f"{totals['unjudged']:,}"
        verb = "could be judged" if findings.empty else "could not be judged"
        notes.append(f"{share} {verb}. --unjudged lists them, with the cause.")
    return notes


def _patterns(findings: pd.DataFrame) -> list[str]:
    """Those that fail the gate come first, and then the commonest."""
    found = findings[findings["verdict"] != "sensible"]
    groups = found.assign(fails=found["verdict"] != "unsure").groupby(
        ["pattern", "check"], sort=False
    )
    sizes = (
        groups["fails"]
        .agg(["size", "any"])
        .sort_values(["any", "size"], ascending=False, kind="stable")
    )
    lines = [
        f"  {counted(size, 'row')}: {pattern} ({check})"
        for (pattern, check), size in sizes["size"].head(_PATTERNS).items()
    ]
    more = len(sizes) - _PATTERNS
    return lines + [f"  and {counted(more, 'more pattern')}"] * (more > 0)


def notes_on_unjudged(rows: pd.DataFrame) -> list[str]:
    causes = [
        f"  {counted(size, 'row')}: {cause}"
        for cause, size in rows["reason"].value_counts().items()
    ]
    return [f"Of {counted(rows.attrs['rows'], 'row')}, {len(rows):,} could not be judged.", *causes]


def notes_on_blanks(findings: pd.DataFrame) -> list[str]:
    verdicts, totals = findings["verdict"].value_counts(), findings.attrs
    notes = [
        f"{counted(totals['blanks'], 'blank')}; of the {len(findings):,} listed, "
        f"{verdicts.get('sensible', 0):,} are applicable (sensible), "
        f"{verdicts.get('unsure', 0):,} unsure, "
        f"{verdicts.get('nonsense', 0):,} not applicable (nonsense)."
    ]
    if totals["unjudged"]:
        notes.append(f"{totals['unjudged']:,} could not be judged: too little is known.")
    return notes + _unmatched(findings)


def _unmatched(findings: pd.DataFrame) -> list[str]:
    rows = findings.attrs.get("unmatched", 0)
    return [f"{counted(rows, 'row')} of --ignore matched nothing."] if rows else []
