"""The M constraint paper's experiments, against their targets. About 4 minutes of CPU.

The data are simulated, so the data folder is not read.
"""

from dataclasses import replace

import numpy as np

from benchmarks.common import parser, report
from sortal.evaluation.m_constraint_paper.development import development_table, run_development
from sortal.evaluation.m_constraint_paper.recovery import recovery_table, run_recovery
from sortal.evaluation.m_constraint_paper.selection import CONSISTENT, CROSSING, run_selection
from sortal.evaluation.m_constraint_paper.trials import Repeats
from sortal.workers import workers

LEAST_F = {0.3: 0.75, 0.5: 0.94, 0.7: 0.985, 0.9: 0.995}
SELECTION_DATA_SETS = 10


def selection(repeats: Repeats) -> None:
    selections = run_selection(repeats)
    for structure, paper in (("tree", -94726), ("flat", -94748)):
        models = [getattr(trial.model, f"{structure}_model_") for trial in selections[CONSISTENT]]
        worst = max((model.log_posterior_ for model in models), key=lambda x: abs(x - paper))
        what = f"Table 2, {structure} model, worst of {len(models)} searches"
        report(what, f"{worst:.1f}", f"within 1 of {paper}", abs(worst - paper) <= 1)
    leads = np.array([-trial.model.log_odds_ for trial in selections[CROSSING]])
    figure = f"{(leads > 0).sum()} of {len(leads)}, by {leads.min():.0f} to {leads.max():.0f} nats"
    report("Table 2, flat wins on crossing data", figure, "all", bool((leads > 0).all()))


def recovery(repeats: Repeats) -> None:
    for row in recovery_table(run_recovery(repeats, ["clean"])).itertuples():
        least = LEAST_F[row.eta]
        report(
            f"Table 1, clean, η {row.eta}, {row.events:,} events",
            f"default {row.default:.4f}, paper's model {row.m_constraint:.3f} "
            f"(its T {row.truth:.3f}), clustering {row.clustering:.3f}, "
            f"threshold {row.threshold:.3f}",
            f"{least} and above both baselines",
            row.default >= least and row.default > max(row.clustering, row.threshold),
        )


def development(repeats: Repeats) -> None:
    table = development_table(run_development(repeats))
    figure = ", ".join(f"{row.nodes:.1f} at N = {row.times_seen}" for row in table.itertuples())
    report("Development, mean nodes", figure, "rising", bool((np.diff(table["nodes"]) > 0).all()))


def main() -> None:
    options = parser(__doc__)
    options.add_argument("--data-sets", type=int, default=Repeats.data_sets)
    options.add_argument("--seed", type=int, default=Repeats.seed)
    options.add_argument("--jobs", type=int, default=1, help="worker processes")
    arguments = options.parse_args()
    with workers(None, arguments.jobs) as executor:
        repeats = Repeats(arguments.data_sets, arguments.seed, executor)
        selection(replace(repeats, data_sets=min(repeats.data_sets, SELECTION_DATA_SETS)))
        development(repeats)
        recovery(repeats)


if __name__ == "__main__":
    main()
