import numpy as np
import pytest

from sortal.predicability.draws import NEGLIGIBLE, draw, exponentiate


def test_weights_are_exponentials_down_to_those_that_are_negligible():
    logs = np.append(np.linspace(NEGLIGIBLE + 0.01, 0, 99), [NEGLIGIBLE - 1, -np.inf])
    weights = logs + 7
    assert exponentiate(weights) == 7
    assert weights[:-2] == pytest.approx(np.exp(logs[:-2]), rel=1e-4, abs=0)
    assert not weights[-2:].any()


@pytest.mark.parametrize("size", [1, 5, 16, 17, 50])
def test_a_draw_inverts_the_cumulative_weights(size):
    rng = np.random.default_rng(size)
    weights = rng.random(size) * (np.arange(size) % 3 != 1)
    uniforms = np.append(rng.random(200), [0, 1 - 1e-12])
    wanted = np.searchsorted(weights.cumsum(), uniforms * weights.sum(), side="right")
    assert [draw(weights, uniform) for uniform in uniforms] == wanted.tolist()
