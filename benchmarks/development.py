"""Learning over time: transcripts, the particle filter, nonparametric BCF, develop and vectors."""

import logging
import tarfile
import time
import warnings
from collections import Counter
from dataclasses import replace
from importlib import resources
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
import pylangacq
from sklearn.cluster import KMeans
from sklearn.metrics import adjusted_mutual_info_score
from sklearn.preprocessing import normalize

import sortal
from benchmarks.common import parser, report
from benchmarks.planting_stimuli import planted_stimuli
from sortal.evidence.term import Term
from sortal.pipeline.vectors import vectors_of
from sortal.readers.documents.corpus import read_documents
from sortal.readers.options import ReadOptions
from sortal.readers.vectors import read_vectors


def cpu_timed(call, *arguments, **options):
    start = time.process_time()
    return call(*arguments, **options), time.process_time() - start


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


def vectors(data, seeds):
    gold = pd.read_csv(data / "categories/fountain-lapata.tsv", sep="\t", keep_default_na=False)
    norms = pd.read_csv(data / "norms/mcrae.tsv", sep="\t", keep_default_na=False)
    norms = norms[norms["type"] != "taxonomic"]
    table = norms.pivot_table("frequency", "concept", "feature", "sum", fill_value=0)
    noise = pd.DataFrame(np.random.default_rng(0).normal(size=(len(table), 50)), table.index)
    tables = {
        "none": None,
        "McRae's norms": table,
        "half of their rows": table[::2],
        "noise": noise,
    }
    options = {"terms": gold["term"].tolist(), "only": "categories", "sweeps": 1, "jobs": 1}
    model = sortal.learn(data / "corpora/wikipedia-concepts.jsonl.xz", **options)
    views, means = sortal.views_of(model), {}
    labels = gold.set_index("term")["category"][views.terms]

    def scores_of(views):
        fits = (sortal.Consensus(40, random_state=seed).fit(views) for seed in range(seeds))
        return [adjusted_mutual_info_score(labels, fit.labels_) for fit in fits]

    for name, own in tables.items():
        given = {}
        if own is not None:
            found = vectors_of(read_vectors(own, ReadOptions()), list(map(Term, views.terms)), "en")
            given["vectors"] = found.view_of(views.terms)
        scores = scores_of(replace(views, given=given))
        means[name] = np.mean(scores)
        report(f"AMI with {name} as --vectors", spread(scores))
    rows = normalize(table.reindex(views.terms, fill_value=0))
    alone = [KMeans(40, n_init=10, random_state=seed).fit_predict(rows) for seed in range(seeds)]
    report(
        "k-means on the norms alone", spread([adjusted_mutual_info_score(labels, k) for k in alone])
    )
    gain, loss = means["McRae's norms"] - means["none"], means["none"] - means["noise"]
    report("Gain from the norms", f"{gain:.3f}", ".03", gain >= 0.03)
    report("Loss from noise", f"{loss:.3f}", "under .01", loss < 0.01)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (transcripts, filters, planted, curves, vectors)}
    arguments = parser(__doc__)
    arguments.add_argument("--only", nargs="+", choices=list(parts), default=list(parts))
    arguments.add_argument("--seeds", type=int, default=3)
    given = arguments.parse_args()
    logging.disable(logging.WARNING)
    for name in given.only:
        parts[name](given.data, given.seeds)
