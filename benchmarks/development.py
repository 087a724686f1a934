"""Transcripts, the particle filter, nonparametric BCF and develop. 5 minutes."""

import logging
import tarfile
import warnings
from collections import Counter
from importlib import resources
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
import pylangacq
from sklearn.metrics import adjusted_mutual_info_score

import sortal
from benchmarks.common import cpu_timed, parser, report
from benchmarks.planting_stimuli import planted_stimuli
from sortal.readers.documents.corpus import read_documents


def spread(values):
    return f"{np.mean(values):.3f} ({min(values):.3f} to {max(values):.3f})"


def child_directed(data):
    """The corpus, its gold categories, and the options that all runs on it share."""
    gold = pd.read_csv(data / "categories/child-probes.tsv", sep="\t", keep_default_na=False)
    options = {"terms": gold["term"].tolist(), "categories": 28, "jobs": 1}
    return data / "corpora/child-directed.jsonl.xz", gold, options


def transcripts(data, seeds):
    with TemporaryDirectory() as folder, warnings.catch_warnings(action="ignore"):
        with tarfile.open(data / "corpora/chat-transcripts.tar.xz") as archive:
            archive.extractall(folder, filter="data")
        ours = Counter(
            word.strip(".,?!") for one in read_documents(folder) for word in one.text.split()
        )
        speech = pylangacq.CHAT.from_dir(folder, mor_tier=None, strict=False).utterances()
    words = (
        token.word for said in speech if said.participant != "CHI" for token in said.tokens or ()
    )
    # Sortal writes ice+cream as ice_cream, and drops the mark of a drawl.
    theirs = Counter(
        w.replace("+", "_").replace(":", "") for w in words if any(map(str.isalnum, w))
    )
    unequal = sorted(word for word in {*theirs, *ours} if theirs[word] != ours[word])
    figure = f"{len(unequal)} of {len(theirs):,} ({theirs.total():,} tokens) {unequal[:10]}"
    report("Words whose count differs from pylangacq's", figure, "none", not unequal)


def filters(data, seeds):
    corpus, gold, options = child_directed(data)
    quick = {"steps": 1, "seeds": 1, "method": "bayescat", "sweeps": 1, "only": "categories"}
    stimuli = sortal.develop(corpus, by="age_months", **quick, **options).stimuli
    labels = gold.set_index("term")["category"][stimuli.terms]
    for kind in sortal.BCF, sortal.BayesCat:
        means = []
        for name, method, settings in [
            ("batch sampler", kind.fit, {}),
            ("100 particles", kind.partial_fit, {}),
            ("100 particles, a reservoir of 20,000", kind.partial_fit, {"reservoir_size": 20_000}),
        ]:
            n_runs = 1 if settings else seeds
            runs = [
                cpu_timed(method, kind(28, random_state=s, **settings), stimuli)
                for s in range(n_runs)
            ]
            scores = [adjusted_mutual_info_score(labels, model.labels_) for model, _ in runs]
            means.append(np.mean(scores))
            report(f"{kind.__name__}, {name}", f"AMI {spread(scores)}, {runs[-1][1]:.0f} s of CPU")
        share = means[1] / means[0]
        report(
            f"{kind.__name__}, on {len(stimuli):,} stimuli", f"{share:.0%}", "85%", share >= 0.85
        )


def planted(data, seeds):
    for method in sortal.NonparametricBCF.fit, sortal.NonparametricBCF.partial_fit:
        found = []
        for seed in range(seeds):
            stimuli, _ = planted_stimuli(
                12, 20, n_terms=240, n_words=1000, n_mentions=60, seed=seed
            )
            model = method(sortal.NonparametricBCF(random_state=seed), stimuli)
            found.append((model.n_categories_, model.n_feature_types_))
        is_near = bool((abs(np.divide(found, (12, 20)) - 1) <= 0.2).all())
        report(f"Categories and types by {method.__name__}", str(found), "12 and 20, ±20%", is_near)


def curves(data, seeds):
    corpus, gold, options = child_directed(data)
    demo = resources.files("sortal") / "demo"
    sortal.learn(demo / "text", terms=demo / "terms.txt", jobs=1)  # loads what both need
    _, once = cpu_timed(sortal.learn, corpus, **options)
    result, whole = cpu_timed(
        sortal.develop, corpus, by="age_months", gold=gold, seeds=1, **options
    )
    table = result.curves.pivot(index="until", columns="measure", values="mean")
    print(table[["terms", "ami", "settled", "tree_nodes"]].round(2).to_string())
    figure = f"{whole:.0f} s and {once:.0f} s of CPU, {whole / once:.1f} times"
    report("develop beside learn", figure, "3 times", whole <= 3 * once)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (transcripts, filters, planted, curves)}
    arguments = parser(__doc__)
    arguments.add_argument("--only", nargs="+", choices=list(parts), default=list(parts))
    arguments.add_argument("--seeds", type=int, default=3)
    given = arguments.parse_args()
    logging.disable(logging.WARNING)
    for name in given.only:
        parts[name](given.data, given.seeds)
