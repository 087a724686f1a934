"""Features, similarity and senses against people's judgements, beside peers. About 3 minutes."""

import re

import numpy as np
import pandas as pd
from scipy.stats import spearmanr
from sklearn.cluster import KMeans
from sklearn.metrics import adjusted_mutual_info_score, silhouette_score

import sortal
from benchmarks.common import parser, report
from benchmarks.stimuli import CONCEPTS, gold_of, read_tsv
from sortal.descriptions.senses import split_mentions
from sortal.descriptions.word_space import WordSpace
from sortal.evidence.linear import centred
from sortal.languages.english import stems
from sortal.model.categories import Terms
from sortal.model.corpus import Corpus
from sortal.model.descriptions import Features
from sortal.settings import ContextSettings
from sortal.text.contexts import is_content
from sortal.text.phrases import Phrases

SEEDS = range(5)
MCRAE_RELATIONS = {
    "an?_": "is a",
    "has_": "has",
    "made_(of|from)_": "made of",
    "is_": "looks",
    "(in)?beh_": "does",
    "used_(for|as)_": "is used for",
    "(found|lives|grows)_(in|on|at)_": "is found in",
}


def learn(corpus, terms):
    return sortal.learn(corpus, terms=sorted(set(terms)), only="categories", jobs=1)


def features(data):
    model = learn(data / CONCEPTS, gold_of(data, "fountain-lapata"))
    gold, names = read_tsv(data / "norms/mcrae-words.tsv"), model.part(Terms).names
    gold = gold.assign(is_rare=gold.groupby("feature")["term"].transform("size") < 10)
    context, scored = model.part(Features), sorted(set(names) & set(gold["term"]))
    commonest = gold["feature"].value_counts().index[:10]
    lists = {
        "Sortal": model.features.query("rank <= 10"),
        "context words": [
            (term, context.words[word])
            for row, term in enumerate(names)
            for word in context.of_term[row][:10]
        ],
        "the norms' ten commonest words": [(term, word) for term in names for word in commonest],
    }
    for name, rows in lists.items():
        right = pd.DataFrame(rows, columns=["term", "feature"]).merge(gold)
        shares = np.array([len(right), right["is_rare"].sum()]) / (10 * len(scored))
        report(f"Features, {name}", "{:.3f}; of rare words {:.3f}".format(*shares))
    relations(lists["Sortal"].merge(gold), read_tsv(data / "norms/mcrae.tsv"))


def relations(right, norms):
    """Of the features that match a norm whose wording gives one of the seven relations."""
    stated = {}
    for concept, feature in zip(norms["concept"], norms["feature"], strict=True):
        named = {name for start, name in MCRAE_RELATIONS.items() if re.match(start, feature)}
        for word in feature.lower().split("_"):
            for form in (word, *stems(word)):
                stated.setdefault((concept.split("_(")[0], form), set()).update(named)
    pairs = zip(right["term"], right["feature"], strict=True)
    right = right.assign(stated=[stated.get(pair) or None for pair in pairs]).dropna(
        subset="stated"
    )
    agrees = np.array(list(map(set.__contains__, right["stated"], right["relation"])))
    sure, usual = right["certainty"] >= 0.5, right["stated"].explode().value_counts().max()
    report(
        "Relations", f"{agrees.mean():.3f} of {len(right)}; the commonest {usual / len(right):.3f}"
    )
    report("Relations with a certainty from 0.5", f"{agrees[sure].mean():.3f} of {sure.sum()}")


def word2vec(sample):
    """Skip-gram on the content words of the sentences that the model kept."""
    from gensim.models import Word2Vec

    phrases = Phrases.of(sample.sentences, sample.mentions, sample.terms)
    keep = is_content(sample.sentences, ContextSettings(), "en") & ~phrases.inside_term
    keep[sample.mentions.stops - 1] = True
    words = np.array(phrases.names, object)[phrases.name_of[keep]]
    ends = np.cumsum(sample.sentences.tokens.where(keep).lengths)
    texts = [text.tolist() for text in np.split(words, ends)]
    return Word2Vec(texts, sg=1, min_count=5, workers=1, seed=0).wv


def similarity(data):
    model = learn(data / CONCEPTS, [*gold_of(data, "fountain-lapata"), *gold_of(data, "things")])
    peer = word2vec(model.part(Corpus).evidence.sample)
    for name in ("men", "simlex"):
        pairs = read_tsv(data / f"norms/{name}-similarity.tsv")
        low, high = (result := sortal.evaluate(model, similarity=pairs)).intervals[
            "similarity_spearman"
        ]
        known = pairs[pairs[["term", "other"]].isin(peer.index_to_key).all(axis=1)]
        theirs = spearmanr(
            list(map(peer.similarity, known["term"], known["other"])), known["rating"]
        )
        figure = f"{result['similarity_spearman']:.3f} ({low:.2f} to {high:.2f})"
        report(f"Similarity, {name}", f"{figure}; word2vec {theirs.statistic:.3f}")


def by_silhouette(points, seed):
    tried = [KMeans(count, random_state=seed).fit_predict(points) for count in range(2, 7)]
    return max(tried, key=lambda clusters: silhouette_score(points, clusters))


def senses(data):
    rows = pd.read_json(data / "senses/senses.jsonl.xz", lines=True)
    sample = learn(rows[["text"]], rows["term"]).part(Corpus).evidence.sample

    def letters(text):
        return re.sub(r"[^a-z0-9]", "", text.lower())

    labels = dict(zip(rows["term"] + rows["text"].map(letters), rows["sense"], strict=True))
    terms, texts = (
        sample.mentions.term_ids,
        map(sample.sentences.sentence_text, sample.sentence_of_mention),
    )
    keys = (sample.terms[term] + letters(text) for term, text in zip(terms, texts, strict=True))
    gold, scores = np.array([labels.get(key, "") for key in keys]), []
    for seed in SEEDS:
        phrases = Phrases.of(sample.sentences, sample.mentions, sample.terms)
        space = WordSpace.of(sample, phrases, "en", seed)
        found, points = (
            split_mentions(sample, space, seed),
            centred(space.contexts @ centred(space.vectors)),
        )
        for term, name in enumerate(sample.terms):
            own = (terms == term) & (gold != "")
            methods = (found[own], by_silhouette(points[own], seed))
            scores.append(
                (seed, name, *(adjusted_mutual_info_score(gold[own], m) for m in methods))
            )
    table = pd.DataFrame(scores, columns=["seed", "term", "Sortal", "k-means"])
    print(table.groupby("term")[["Sortal", "k-means"]].mean().round(2).T.to_string())
    for name in ("Sortal", "k-means"):
        means = table.groupby("seed")[name].mean()
        report(
            f"Senses, {name}", f"AMI {means.mean():.3f} ({means.min():.2f} to {means.max():.2f})"
        )


def splits(data):
    terms = (data / "taxonomy/medical-terms.txt").read_text().splitlines()
    counts = learn(data / "corpora/medquad.jsonl.xz", terms).senses["term"].value_counts()
    report("Medical terms that are split", f"{(counts > 1).mean():.1%} of {len(counts)}")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (features, similarity, senses, splits)}
    arguments = parser(__doc__)
    arguments.add_argument("--only", choices=list(parts))
    given = arguments.parse_args()
    for name in [given.only] if given.only else parts:
        parts[name](given.data)
