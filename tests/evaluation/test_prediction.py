import numpy as np

from sortal import Stimuli
from sortal.evaluation.prediction import prediction_scores, ranks_of
from sortal.evidence.arrays import Ragged
from sortal.model.predictors import AssociationPredictor, WordTable


def test_tied_terms_share_their_mean_rank_and_an_unknown_context_gets_the_middle_one():
    table = WordTable(Ragged.of_rows([[0, 1, 2]]), np.array([5.0, 2.0, 2.0]))
    stimuli = Stimuli.from_contexts(
        [("a", ["wing"]), ("b", ["new", "wing"]), ("c", ["new"]), ("d", ["wing"])]
    )
    assert ranks_of(AssociationPredictor(["wing"], table, 4), stimuli).tolist() == [1, 2.5, 2.5, 4]


def test_precision_counts_the_ranks_up_to_and_including_each_cutoff():
    assert prediction_scores(np.array([1, 10, 20, 21])) == (0.25, 0.5, 0.75, 13)
