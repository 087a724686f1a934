"""`sortal.score_study`: the BCF paper's Table 4, from responses and a key."""

import logging
import warnings
from typing import Any, Unpack

import numpy as np
import pandas as pd
from scipy.stats import ttest_ind

from sortal.evaluation.agreement import agreement
from sortal.evaluation.responses import read_key, read_responses
from sortal.evaluation.study import OPTIONS
from sortal.evidence.arrays import Floats, Ints
from sortal.keywords import FileKeywords
from sortal.readers.options import ReadOptions
from sortal.readers.tables.table import TableSource
from sortal.signatures import taking

logger = logging.getLogger(__name__)


@taking(FileKeywords)
def score_study(
    responses: TableSource,
    key: TableSource,
    **reading: Unpack[FileKeywords],
) -> pd.DataFrame:
    """A row for each task and model: items, responses, precision, kappa and kappa_p.

    With several models, `p_vs_NAME` is the two-sided p of Welch's t-test against that model,
    over the items' precisions.

    Args:
        responses: Item and response; or a row for each participant and a column for each item.
        key: The key that `make_study` gave.
    """
    options = ReadOptions.among(reading)
    items = read_key(key, options)
    chosen = read_responses(responses, items, options)
    votes = np.zeros((len(items), len(OPTIONS)), int)
    np.add.at(votes, (items.index.get_indexer(chosen["item"]), chosen["choice"]), 1)
    answered = votes.any(axis=1)
    if not answered.all():
        logger.info("Items with no response, which are left out: %d.", (~answered).sum())
    items, votes = items[answered], votes[answered]
    hits = votes[np.arange(len(items)), items["answer"]]
    precisions = hits / votes.sum(axis=1)
    groups = items.groupby(["task", "model"]).indices
    table = []
    for (task, model), rows in groups.items():
        tests = {
            f"p_vs_{rival}": _welch(precisions[rows], precisions[others])
            for (rivals_task, rival), others in groups.items()
            if rivals_task == task and rival != model
        }
        table.append({"task": task, "model": model, **_scores(votes[rows], hits[rows]), **tests})
    frame = pd.DataFrame(table)
    rivals = sorted(name for name in frame if name.startswith("p_vs_"))
    return frame[[*frame.columns.drop(rivals), *rivals]]


def _scores(votes: Ints, hits: Ints) -> dict[str, Any]:
    counts = {"items": len(votes), "responses": votes.sum()}
    return counts | {"precision": hits.sum() / votes.sum()} | agreement(votes)._asdict()


def _welch(ours: Floats, theirs: Floats) -> float:
    with warnings.catch_warnings():  # one item, or no variance at all, gives NaN
        warnings.simplefilter("ignore")
        return float(ttest_ind(ours, theirs, equal_var=False).pvalue)
