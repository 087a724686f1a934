"""What a user would pick instead of Sortal's categories: word vectors, then a clustering.

Run as a script with a corpus and a term list, it is the whole word2vec pipeline, to be timed.
"""

import json
import lzma
import re
import sys
from pathlib import Path

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.sparse import hstack
from sklearn.cluster import KMeans
from sklearn.decomposition import TruncatedSVD
from sklearn.preprocessing import normalize


def ppmi(counts):
    cells = counts.tocoo()
    context = counts.sum(axis=0) ** 0.75
    expected = counts.sum(axis=1)[cells.row] * context[cells.col] / context.sum()
    cells.data = np.log(cells.data / expected).clip(min=0)
    return normalize(cells.tocsr())


def ppmi_svd(counts, seed):
    return normalize(TruncatedSVD(60, random_state=seed).fit_transform(ppmi(counts)))


def reduced(vectors, seed):
    centred = normalize(vectors) - normalize(vectors).mean(axis=0)
    return normalize(TruncatedSVD(60, random_state=seed).fit_transform(centred))


def window_and_positions(evidence, seed):
    """The strongest short script: PPMI of Sortal's two densest tables of counts, side by side."""
    counts = evidence.view_counts()
    tables = [sum(counts[name].tables).tocsc() for name in ("window", "positions")]
    both = hstack([ppmi(table[:, table.sum(axis=0) > 0]) for table in tables], format="csr")
    return normalize(TruncatedSVD(60, random_state=seed).fit_transform(both))


def word2vec(corpus: Path, terms: list[str]):
    """Skip-gram with gensim's defaults. Terms are joined into one word, and plurals folded."""
    from gensim.models import Word2Vec
    from gensim.parsing.preprocessing import STOPWORDS

    keys = {term: "_".join(re.findall(r"\w+", term)) for term in terms}
    folded = {key + ending: key for key in keys.values() for ending in ("s", "es")}
    folded |= {key: key for key in keys.values()}
    sentences = []
    with lzma.open(corpus, "rt") as lines:
        for line in lines:
            for sentence in json.loads(line)["text"].lower().split("\n"):
                words: list[str] = []
                for word in re.findall(r"\w+", sentence):
                    if words and f"{words[-1]}_{word}" in folded:
                        word = f"{words.pop()}_{word}"
                    words.append(word)
                kept = (word for word in words if word in folded or word not in STOPWORDS)
                sentences.append([folded.get(word, word) for word in kept])
    vectors = Word2Vec(sentences, sg=1, workers=2).wv
    unknown = vectors.vectors.mean(axis=0)
    known = {term: vectors[key] for term, key in keys.items() if key in vectors}
    return dict.fromkeys(terms, unknown) | known


def k_means(vectors, n_categories, seed):
    return KMeans(n_categories, n_init=10, random_state=seed).fit_predict(normalize(vectors))


def average_linkage(vectors, n_categories, seed):
    return fcluster(linkage(vectors + 1e-9, "average", "cosine"), n_categories, "maxclust")


def consensus(vectors, n_categories, seed):
    """Sortal's own last steps."""
    from sortal.categories.consensus.ensemble import Ensemble

    weights = np.ones(len(vectors), np.float32)
    runs = Ensemble.of(vectors.astype(np.float32), weights, n_categories, seed)
    return runs.categories(n_categories, seed)


LAST_STEPS = {"k-means": k_means, "average linkage": average_linkage, "consensus": consensus}


if __name__ == "__main__":
    listed = Path(sys.argv[2]).read_text().splitlines()
    print(k_means(np.array(list(word2vec(Path(sys.argv[1]), listed).values())), 40, 0))
