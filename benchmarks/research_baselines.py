"""The BCF paper's methods on Fountain-Lapata, with K = 40. 3 minutes."""

import pandas as pd

from benchmarks.common import mean_and_spread, parser, report
from benchmarks.stimuli import CONCEPTS, GOLD_CATEGORIES, evidence_for, gold_of, spool_of
from sortal import BCF, BayesCat, Strudel
from sortal.evaluation.category_scores import category_scores

GOLD = "fountain-lapata"


def main() -> None:
    options = parser(__doc__)
    options.add_argument("--seeds", type=int, default=3)
    arguments = options.parse_args()
    gold = gold_of(arguments.data, GOLD)
    with spool_of(arguments.data / CONCEPTS) as spool:
        evidence = evidence_for(spool, list(gold))
    connectors = evidence.properties().connector_counts()
    for estimator, given, terms in (
        (BCF, evidence.stimuli, evidence.terms),
        (Strudel, connectors, connectors.objects),
        (BayesCat, evidence.stimuli, evidence.terms),
    ):
        found = (
            estimator(GOLD_CATEGORIES[GOLD], random_state=seed).fit_predict(given)
            for seed in range(arguments.seeds)
        )
        scores = pd.DataFrame(category_scores([gold[t] for t in terms], each) for each in found)
        for measure in "f1", "v", "ami":
            report(f"{estimator.__name__}: {measure}", mean_and_spread(scores[measure]))


if __name__ == "__main__":
    main()
