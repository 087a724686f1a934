// The queue: one question at a time, with its evidence and a key for each answer.

import { actions, button, counted, h, heading, number } from "./dom.js";
import { listing } from "./lists.js";
import { address, redraw, setFilters } from "./router.js";
import { state } from "./state.js";

/**
 * `questions` come in order. Each has a `topic`, and the methods `isOpen`, `title` and `draw`.
 * That gives its `evidence` and its `answers`, which are buttons.
 */
export function queueView(questions, filters, ranking) {
  const open = questions.filter((question) => question.isOpen());
  const waiting = open.filter(({ topic }) => !filters.topic || topic === filters.topic);
  const at = Math.max(Math.min(Number(filters.at) || 0, waiting.length - 1), 0);
  const moveTo = (place) => () => {
    setFilters({ at: Math.max(Math.min(place, waiting.length - 1), 0) });
    state.memory.lists = {};
    redraw();
  };
  const topicLink = (topic) => h("a.facet",
    { href: address("queue", "", { topic }), "aria-current": (filters.topic ?? "") === topic && "true" },
    `${topic || "All"} ${number(open.filter((each) => !topic || each.topic === topic).length)}`);
  const topics = [...new Set(questions.map(({ topic }) => topic))];
  const top = [
    heading("Review queue", null, ranking),
    topics.length > 1 && h("div.controls", ["", ...topics].map(topicLink)),
  ];
  if (!waiting.length) return [top, h("p", "No question is left here.")];
  const { evidence, answers } = waiting[at].draw();
  return [
    top,
    h("section.card.question",
      h("p.note", `${number(at + 1)} of ${counted(waiting.length, "open question")}`),
      h("h2", { "aria-live": "polite" }, waiting[at].title()),
      h("div.answers", actions(answers),
        actions(button("Previous", moveTo(at - 1), { key: "p" }), button("Skip", moveTo(at + 1), { key: "n" }))),
      h("div.evidence", evidence)),
    listing("Coming up", waiting.slice(at + 1), {
      draw: (question) => h("li", question.title()),
      columns: { topic: ({ topic }) => topic, question: (question) => question.title() },
      into: "ul.list",
      first: 5,
    }),
  ];
}
