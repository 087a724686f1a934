import numpy as np
import pytest

import sortal
from sortal.categories.prediction import text_scores
from sortal.model.categories import Traces
from sortal.model.predictors import MixturePredictor


@pytest.mark.parametrize("estimator", ["BCF", "BayesCat"])
def test_a_model_guesses_and_traces_as_its_estimator_does(demo_folder, estimator):
    given = {"categories": 3, "sweeps": 25, "only": "categories", "jobs": 1}
    terms = ["apple", "pear", "owl", "crow", "coat", "hat"]
    model = sortal.learn(demo_folder / "text", terms=terms, method=estimator.lower(), **given)
    stimuli = sortal.stimuli_of(model)
    fitted = getattr(sortal, estimator)(3, n_sweeps=25, random_state=0).fit(stimuli)
    contexts = stimuli.contexts.take(np.flatnonzero(stimuli.contexts.lengths)[:20])
    scores = text_scores(model.part(MixturePredictor), contexts)
    assert scores == pytest.approx(fitted.log_scores(contexts), rel=1e-5)
    assert model.part(Traces).sweeps.tolist() == [10, 20, 25]
