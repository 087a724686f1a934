"""How well `truth` tells true triples from false but sensible ones, on CoDEx-S and on DBpedia.

The models learn from the training triples alone. It takes under a minute.
"""

import time
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.metrics import roc_auc_score

import sortal
from benchmarks.common import parser, report
from benchmarks.planting import read_tsv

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


def measure_codex(graphs: Path) -> None:
    train = read_tsv(graphs / "codex-s-train.tsv.xz")
    sets = [
        read_tsv(graphs / f"codex-s-{name}.tsv.xz").astype({"true": int})
        for name in ("valid", "test")
    ]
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
    report("  given as not known", f"{(test['truth'] == 0.5).mean():.1%}")
    peer = roc_auc_score(test["true"], test["uses"]), accuracy(valid, test, "uses")
    report("  the tail's count with the relation", "AUC {:.3f}, accuracy {:.3f}".format(*peer))
    report("Learning and two audits, CPU time", f"{seconds:.0f} s", "< 60 s", seconds < 60)


def measure_sparse(triples: pd.DataFrame) -> None:
    """A tenth of the triples are held out, each beside a copy with another's tail."""
    right = triples.sample(frac=0.1, random_state=0)
    shuffled = right.groupby("relation")["tail"].transform(lambda tails: np.roll(tails, 1))
    rows = pd.concat([right.assign(true=1), right.assign(tail=shuffled, true=0)])
    rows = rows.drop_duplicates(TRIPLE, keep=False)
    model = sortal.learn_pairs(triples.drop(right.index), structure="flat", jobs=1)
    rows = rows.merge(model.audit(rows[TRIPLE], facts=True), on=TRIPLE)
    known = rows[rows["truth"] != 0.5]
    report("DBpedia, triples whose truth is given", f"{len(known):,} of {len(rows):,}")
    is_right = (known["truth"] > 0.5) == known["true"]
    report("  on the right side of .5, of those", f"{is_right.mean():.1%}")


def main() -> None:
    data = parser(__doc__).parse_args().data
    measure_codex(data / "graphs")
    measure_sparse(read_tsv(data / "pairs/dbpedia-triples.tsv.xz"))


if __name__ == "__main__":
    main()
