"""How well learnt categories agree with gold ones: the BCF paper's six scores, and AMI."""

from typing import NamedTuple

from numpy.typing import ArrayLike
from sklearn.metrics import adjusted_mutual_info_score, homogeneity_completeness_v_measure
from sklearn.metrics.cluster import contingency_matrix


class CategoryScores(NamedTuple):
    purity: float  # the share of terms that are in their learnt category's commonest gold one
    collocation: float  # the same, with learnt and gold exchanged
    f1: float  # the harmonic mean of those two
    homogeneity: float
    completeness: float
    v: float
    ami: float  # adjusted mutual information: 0 by chance, whatever the number of categories


def category_scores(gold: ArrayLike, learnt: ArrayLike) -> CategoryScores:
    """Score two labellings of the same terms."""
    overlaps = contingency_matrix(gold, learnt, sparse=True)
    purity, collocation = (overlaps.max(axis=axis).sum() / overlaps.sum() for axis in (0, 1))
    scores = (
        purity,
        collocation,
        2 * purity * collocation / (purity + collocation),
        *homogeneity_completeness_v_measure(gold, learnt),
        adjusted_mutual_info_score(gold, learnt),
    )
    return CategoryScores(*map(float, scores))
