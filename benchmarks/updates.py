"""What learning in parts and pins do to the categories, on wikipedia-concepts. About 3 minutes."""

import numpy as np
from sklearn.metrics import adjusted_mutual_info_score

from benchmarks.common import mean_and_spread, parser, report
from benchmarks.stimuli import CONCEPTS, evidence_for, gold_of, part_of, spool_of
from sortal.categories.consensus.method import settle
from sortal.categories.consensus.views import gather_views
from sortal.categories.fit import EarlierFit, PinnedIds
from sortal.evidence.vocabulary import positions_in
from sortal.settings import LearnSettings


def in_parts(evidence, views, seed):
    """Learn from a third of the documents, and update twice, as `sortal update` does."""
    turn = np.random.default_rng(seed).integers(3, size=len(evidence.sample.sentences.sources))
    old = ids = None
    for last in range(3):
        part, earlier, next_id = part_of(evidence, turn <= last), None, 0
        if old:
            places, next_id = positions_in(old.terms, part.terms), ids.max() + 1
            shares = np.append(old.mentions, 0)[places] / part.mentions
            earlier = EarlierFit(np.append(ids, -1)[places], shares, None, None)
        pins = PinnedIds.none(len(part.terms))._replace(next_id=next_id)
        own = views if last == 2 else gather_views(part, LearnSettings(seed=seed))
        old, (ids, _) = part, settle(own, None, seed, pins, earlier)
    return ids


def pins_of(ids):
    return PinnedIds(ids, tuple(np.unique(ids[ids >= 0])), ids.max() + 1)


def with_pins(views, truth, free, seed):
    """AMI on the other terms, without and with two pins for each human category."""
    rng, ids = np.random.default_rng(seed), np.full(len(truth), -1)
    for kind, name in enumerate(np.unique(truth)):
        ids[rng.permutation(np.flatnonzero(truth == name))[:2]] = kind
    pinned, _ = settle(views, None, seed, pins_of(ids))
    return [adjusted_mutual_info_score(truth[ids < 0], found[ids < 0]) for found in (free, pinned)]


def followers(views, seed):
    """How many terms join four random ones that are pinned together."""
    ids = np.full(len(views.terms), -1)
    ids[np.random.default_rng(seed).choice(len(ids), 4, replace=False)] = 0
    return (settle(views, None, seed, pins_of(ids))[0] == 0).sum() - 4


def measure(name, evidence, gold, seeds, pins=False):
    truth, rows = np.array([gold[term] for term in evidence.terms]), []
    views = gather_views(evidence, LearnSettings())
    for seed in range(seeds):
        free, _ = settle(views, None, seed)
        rows.append(
            {
                "at once": adjusted_mutual_info_score(truth, free),
                "in three parts": adjusted_mutual_info_score(
                    truth, in_parts(evidence, views, seed)
                ),
            }
        )
        if pins:
            rows[-1]["other terms, no pins"], rows[-1]["with pins"] = with_pins(
                views, truth, free, seed
            )
            rows[-1]["followers of four random pins"] = followers(views, seed)
    for what in rows[0]:
        report(f"{name}, {what}", mean_and_spread([row[what] for row in rows]))


def main():
    options = parser(__doc__)
    options.add_argument("--seeds", type=int, default=5)
    arguments = options.parse_args()
    short, long = (gold_of(arguments.data, name) for name in ("fountain-lapata", "things"))
    some = np.random.default_rng(0).choice(sorted(short), 200, replace=False).tolist()
    with spool_of(arguments.data / CONCEPTS) as spool:
        measure(
            "200 of Fountain-Lapata", evidence_for(spool, some), short, arguments.seeds, pins=True
        )
        measure("THINGS", evidence_for(spool, list(long)), long, arguments.seeds)


if __name__ == "__main__":
    main()
