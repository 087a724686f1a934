"""Feature types beside LDA's topics, and `guess` beside two classifiers. About 3 minutes."""

from dataclasses import replace

import numpy as np
import tomotopy
from scipy.sparse import csr_array
from scipy.stats import rankdata
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.linear_model import LogisticRegression

from benchmarks.common import parser, report
from benchmarks.stimuli import CONCEPTS, evidence_for, gold_of, spool_of
from sortal.categories.consensus.type_words import coherent_weights
from sortal.categories.fit import fit_categories
from sortal.categories.prediction import text_scores
from sortal.categories.summaries import marking_words, presence, word_counts
from sortal.evidence.arrays import Ragged
from sortal.evidence.vocabulary import positions_in
from sortal.settings import ContextSettings, LearnSettings, TextSettings
from sortal.text.contexts import stimuli_of

WHOLE_SENTENCES = ContextSettings(window=None)
TESTS = 2000


def bags(stimuli):
    return word_counts(stimuli, np.arange(len(stimuli)), len(stimuli))


def mean_npmi(top_words, shares, sentences):
    """Over the types that hold 90% of the stimuli. Two words that never meet score -1."""
    present, order = presence(sentences), np.argsort(-shares)
    means = []
    for row in order[: np.searchsorted(np.cumsum(shares[order]), 0.9) + 1]:
        columns = present[:, positions_in(sentences.words, top_words[row])]
        joint = (columns.T @ columns).toarray() / len(sentences)
        first, second = np.triu_indices(len(joint), 1)
        both = joint[first, second].clip(min=1e-30)
        npmi = np.log(both / joint[first, first] / joint[second, second]) / -np.log(both)
        means.append(np.where(both > 1e-30, npmi, -1).mean())
    return np.mean(means)


def coherence(evidence):
    """LDA gets the same stimuli, as many topics, and each of our two rankings of words."""
    types, stimuli = (
        fit_categories(evidence, LearnSettings()).feature_types,
        evidence.describing_stimuli,
    )
    lda = tomotopy.LDAModel(k=len(types), seed=0)
    for row in np.flatnonzero(stimuli.contexts.lengths):
        lda.add_doc([stimuli.words[word] for word in stimuli.contexts[row]])
    lda.train(200, workers=1)
    counts = np.rint([lda.get_topic_word_dist(topic, normalize=False) for topic in range(lda.k)])
    top, marks, _ = marking_words(csr_array(counts), 30)
    words, present = np.array(lda.used_vocabs), presence(stimuli)
    marking = [words[top[topic]] for topic in range(lda.k)]
    weights = (
        coherent_weights(marks[top.span(topic)], present[:, positions_in(stimuli.words, some)])
        for topic, some in enumerate(marking)
    )
    coherent = [some[np.argsort(-own)] for some, own in zip(marking, weights, strict=True)]
    sentences = stimuli_of(evidence.sample, WHOLE_SENTENCES, "en")
    own = [types.words_of(row, 10) for row in range(len(types))]
    report(f"NPMI of {len(types)} types", f"{mean_npmi(own, types.shares, sentences):.3f}")
    for name, topics in (("marking", marking), ("coherent", coherent)):
        theirs = mean_npmi(
            [some[:10] for some in topics], counts.sum(axis=1) / counts.sum(), sentences
        )
        report(f"LDA, with its {name} words", f"{theirs:.3f}")


def ranks_of(scores, truth):
    ranks = rankdata(-scores, axis=1)[np.arange(len(truth)), truth]
    return np.array([*((ranks <= cut).mean() for cut in (1, 10, 20)), ranks.mean()])


def guessing(evidence):
    """Train on 60% of the sentences, and test on 2,000 mentions of another 20%."""
    sample = evidence.sample
    fifth = sample.sentences.hashes[sample.sentence_of_mention] % 5
    stimuli = stimuli_of(sample, WHOLE_SENTENCES, "en")
    trains = fifth < 3
    trains |= ~np.isin(stimuli.term_of_stimulus, stimuli.term_of_stimulus[trains])
    predictor = fit_categories(
        replace(evidence, sample=sample.take(trains)), LearnSettings()
    ).predictor
    known = positions_in(predictor.words, stimuli.words)[stimuli.contexts.values]
    texts = Ragged(stimuli.contexts.offsets, known).where(known >= 0)
    unseen = np.flatnonzero((fifth == 4) & ~trains & (texts.lengths > 0))
    rows = np.random.default_rng(0).permutation(unseen)[:TESTS]
    train, test = stimuli.take(np.flatnonzero(trains)), stimuli.take(rows)
    truth = test.term_of_stimulus
    results = {"Sortal": ranks_of(text_scores(predictor, texts.take(rows)), truth)}

    counts = word_counts(train, train.term_of_stimulus, len(train.terms))
    seen = np.flatnonzero(counts.sum(axis=0) * bags(test).sum(axis=0))
    background, totals = counts.sum(axis=0)[seen] / counts.sum(), counts.sum(axis=1)[:, None]
    for mass in (1000, 4000, 12000):
        logs = np.log((counts[:, seen].toarray() + mass * background) / (totals + mass))
        results[f"naive Bayes, {mass}"] = ranks_of(bags(test)[:, seen] @ logs.T, truth)
    common = np.flatnonzero(counts.sum(axis=0) >= 2)
    tf_idf = TfidfTransformer(sublinear_tf=True).fit(bags(train)[:, common])
    classifier = LogisticRegression(C=5, max_iter=60, class_weight="balanced")
    classifier.fit(tf_idf.transform(bags(train)[:, common]), train.term_of_stimulus)
    scores = classifier.decision_function(tf_idf.transform(bags(test)[:, common]))
    results["logistic regression"] = ranks_of(scores, truth)

    for name, figures in results.items():
        report(f"{name}: at 1, 10, 20; mean rank", " ".join(f"{x:.3f}" for x in figures))
    ours, peers = results.pop("Sortal"), np.array(list(results.values()))
    saved = 1 - ours[3] / peers[:, 3].min()
    ahead = (ours[:3] > peers[:, :3].max(axis=0)).all()
    report("Guess", f"mean rank {saved:.0%} lower", "ahead, and 15%", ahead and saved >= 0.15)


if __name__ == "__main__":
    data = parser(__doc__).parse_args().data
    terms = list(gold_of(data, "fountain-lapata"))
    with spool_of(data / CONCEPTS) as spool:
        coherence(evidence_for(spool, terms, LearnSettings()))
        guessing(evidence_for(spool, terms, LearnSettings(TextSettings(max_mentions=150))))
