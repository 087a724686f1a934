"""F1 of BayesCat and Strudel-style on Fountain-Lapata, with K = 40. About two minutes."""

from dataclasses import replace

import numpy as np
from common import parser, report
from stimuli import CONCEPTS, GOLD_CATEGORIES, gold_of, material_for, spool_of

from sortal.evaluation.category_scores import category_scores
from sortal.pipeline.categories import learner_of
from sortal.settings import CategorySettings, LearnSettings

GOLD, TARGET, SEEDS = "fountain-lapata", 0.43, range(3)


def main() -> None:
    data = parser(__doc__).parse_args().data
    gold = gold_of(data, GOLD)
    with spool_of(data / CONCEPTS) as spool:
        material = material_for(spool, list(gold), LearnSettings())
    truth = [gold[term] for term in material.sample.terms]
    for method in "strudel", "bayescat":
        wanted = CategorySettings(method, GOLD_CATEGORIES[GOLD])
        seeded = (
            replace(material, settings=LearnSettings(categories=wanted, seed=s)) for s in SEEDS
        )
        scores = [
            category_scores(truth, learner_of(method)(m, None).category_of).f1 for m in seeded
        ]
        figure = f"{np.mean(scores):.3f} (seeds: {', '.join(f'{f1:.3f}' for f1 in scores)})"
        report(f"F1 of {method}", figure, f"≥ {TARGET}", np.mean(scores) >= TARGET)


if __name__ == "__main__":
    main()
