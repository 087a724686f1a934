// The explorer's queue. A question's worth is the chance that the model is wrong, times the log of
// how often the text uses what is asked about.

import { button, h, percent } from "../shared/dom.js";
import { queueView } from "../shared/queue.js";
import { decided } from "../shared/state.js";
import { accept, chooseBroader, chooseHome, exclude, move, reject } from "./corrections.js";
import { heirOf, objectNamed, objects, terms } from "./model.js";
import { aboutPair, pairAnswers, pairEvidence } from "./pairs.js";
import { categoryLink, plainLink, sentenceList, termList } from "./pieces.js";
import { linkEvidence } from "./taxonomy.js";
import { definitionOf, grounds } from "./term.js";
import { pinnedPairs, seenPairs } from "./verdicts.js";

const SURE_LINK = 0.8;
const worthOf = (doubt, uses) => doubt * Math.log1p(uses);
const sentencesOf = (term) => sentenceList("In the text", term.sentences.map((quote) => [term, quote]), { first: 3 });

const categoryQuestion = (term) => ({
  topic: "Categories",
  worth: worthOf(1 - term.confidence, term.mentions),
  isOpen: () => !term.isGone && !term.isPinned,
  title: () => `Does ${term.name} belong in “${term.category.label}”?`,
  draw() {
    const second = term.second && heirOf(term.second) !== term.category && heirOf(term.second);
    const side = (role, category) => h("div",
      h("h3", `${role}: `, categoryLink(category)),
      grounds(term, category),
      termList("Members", category.members.filter((other) => other !== term), { first: 10, key: role }));
    return {
      answers: [
        button("Yes, keep it", () => move(term, term.category), { key: "y" }),
        second && button("Second choice", () => move(term, second), { key: "c" }),
        button("Move…", () => chooseHome(term), { key: "m" }),
        button("Exclude", () => exclude(term), { key: "x" }),
      ],
      evidence: [
        h("p", `The model's confidence is ${percent(term.confidence)}. Open the page of `, plainLink(term), "."),
        h("div.halves", side("Now", term.category), second && side("Second choice", second)),
        definitionOf(term),
        sentencesOf(term),
      ],
    };
  },
});

const linkQuestion = (term, link) => ({
  topic: "Broader terms",
  worth: worthOf(1 - link.confidence, term.mentions),
  isOpen: () => !term.isGone && term.broader.includes(link),
  title: () => `Is ${term.name} ${term.isInstance ? "an instance" : "a kind"} of ${link.term.name}?`,
  draw: () => ({
    answers: [
      button("Yes", () => accept(term, link.term), { key: "y" }),
      button("No", () => reject(term, link.term), { key: "x" }),
      button("Set another…", () => chooseBroader(term), { key: "b" }),
    ],
    evidence: [
      h("p", `The model's confidence is ${percent(link.confidence)}. Open the page of `, plainLink(term), " or ", plainLink(link.term), "."),
      linkEvidence(term, link),
      definitionOf(term),
      sentencesOf(term),
    ],
  }),
});

/** A pair that was seen and yet is not called sensible: either the data or the model is wrong. */
const pairQuestion = (pair) => ({
  topic: "Pairs",
  worth: worthOf(0.5, pair.count),
  isOpen: () => !decided(aboutPair(pair)),
  title: () => `Does “${pair.object.name} ${pair.predicate.phrase}” make sense?`,
  draw: () => ({ answers: pairAnswers(pair), evidence: pairEvidence(pair) }),
});

function allQuestions() {
  const asked = terms.length ? terms.flatMap(({ name }) => objectNamed.get(name) ?? []) : objects;
  const isPinned = (pair) => pinnedPairs.some((pin) => pin.object === pair.object && pin.predicate === pair.predicate);
  const doubted = seenPairs(asked, (_, verdict) => verdict === "nonsense" || (verdict === "unsure" && !terms.length));
  const isWeak = (link) => link?.confidence != null && link.confidence < SURE_LINK;
  return [
    ...terms.filter((term) => term.doubtful).map(categoryQuestion),
    ...terms.filter((term) => isWeak(term.learnt.broader[0])).map((term) => linkQuestion(term, term.learnt.broader[0])),
    ...doubted.filter((pair) => !isPinned(pair)).map(pairQuestion),
  ].sort((a, b) => b.worth - a.worth);
}

let questions;

export function questionsView(_, filters) {
  questions ??= allQuestions();
  return queueView(questions, filters, "First come the questions that the model is least sure of, about what is mentioned most. One key answers each.");
}
