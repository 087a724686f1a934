"""How well `truth` tells true triples from false but sensible ones, on CoDEx-S.

The model learns from the training triples alone. It takes under a minute.
"""

import time

import numpy as np
import pandas as pd
from sklearn.metrics import roc_auc_score

import sortal
from benchmarks.common import parser, report
from benchmarks.pairs import read

TRIPLE = ["head", "relation", "tail"]


def accuracy(valid: pd.DataFrame, test: pd.DataFrame, score: str) -> float:
    """With one threshold for each relation, the best on `valid`."""
    right = 0
    for relation, rows in test.groupby("relation"):
        own = valid[valid["relation"] == relation]
        own = own if len(own) else valid
        values = np.unique(own[score])
        cuts = np.array([-np.inf, *(values[1:] + values[:-1]) / 2, np.inf])
        hits = (own[score].to_numpy() > cuts[:, None]) == own["true"].to_numpy(bool)
        right += ((rows[score] > cuts[hits.sum(axis=1).argmax()]) == rows["true"]).sum()
    return right / len(test)


def main() -> None:
    graphs = parser(__doc__).parse_args().data / "graphs"
    train, *sets = (read(graphs / f"codex-s-{name}.tsv.xz") for name in ("train", "valid", "test"))
    start = time.process_time()
    model = sortal.learn_pairs(train, jobs=1)
    audited = (model.audit(rows[TRIPLE], facts=True) for rows in sets)
    valid, test = (rows.merge(own, on=TRIPLE) for rows, own in zip(sets, audited, strict=True))
    seconds = time.process_time() - start
    assert [len(valid), len(test)] == list(map(len, sets))

    uses = train.groupby(["relation", "tail"]).size().rename("uses")
    valid, test = (
        rows.join(uses, ["relation", "tail"]).fillna({"uses": 0}) for rows in (valid, test)
    )
    auc, share = roc_auc_score(test["true"], test["truth"]), accuracy(valid, test, "truth")
    report("CoDEx-S, AUC of truth", f"{auc:.3f}", ">= .91", auc >= 0.91)
    report("CoDEx-S, accuracy", f"{share:.3f}", ">= .85", share >= 0.85)
    peer = roc_auc_score(test["true"], test["uses"]), accuracy(valid, test, "uses")
    report("  the tail's count with the relation", "AUC {:.3f}, accuracy {:.3f}".format(*peer))
    report("Learning and two audits, CPU time", f"{seconds:.0f} s", "< 60 s", seconds < 60)


if __name__ == "__main__":
    main()
