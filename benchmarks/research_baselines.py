"""F1 of BayesCat and Strudel-style on Fountain-Lapata, with K = 40. About two minutes."""

import numpy as np
from common import parser, report
from stimuli import CONCEPTS, GOLD_CATEGORIES, evidence_for, gold_of, spool_of

from sortal.categories.fit import fit_categories
from sortal.evaluation.category_scores import category_scores
from sortal.settings import CategorySettings, LearnSettings

GOLD, TARGET, SEEDS = "fountain-lapata", 0.43, range(3)


def main() -> None:
    data = parser(__doc__).parse_args().data
    gold = gold_of(data, GOLD)
    with spool_of(data / CONCEPTS) as spool:
        evidence = evidence_for(spool, list(gold), LearnSettings())
    truth = [gold[term] for term in evidence.terms]
    for method in "strudel", "bayescat":
        wanted = CategorySettings(method, GOLD_CATEGORIES[GOLD])
        seeded = (LearnSettings(categories=wanted, seed=seed) for seed in SEEDS)
        scores = [
            category_scores(truth, fit_categories(evidence, each).id_of_term).f1 for each in seeded
        ]
        figure = f"{np.mean(scores):.3f} (seeds: {', '.join(f'{f1:.3f}' for f1 in scores)})"
        report(f"F1 of {method}", figure, f"≥ {TARGET}", np.mean(scores) >= TARGET)


if __name__ == "__main__":
    main()
