// Dialogs: to tell something, to choose from a list, and to write a text.

import { combobox } from "./combobox.js";
import { actions, button, counted, h } from "./dom.js";

const MOST_OPTIONS = 10;

/** `content` takes a function that closes the dialog. */
export function dialog(title, content) {
  const element = h("dialog.card", { "aria-labelledby": "dialog-title", onclose: () => element.remove() });
  const close = () => {
    element.close();
    element.remove();
  };
  element.append(h("h2", { id: "dialog-title" }, title), h("div", content(close)));
  document.body.append(element);
  element.showModal();
}

export const tell = (title, ...content) => dialog(title, (close) => [content, actions(button("Close", close))]);

/** `find` takes what was typed and gives items, and `option` turns one into { label, note, choose }. */
export function choose(title, find, option, extra = () => []) {
  dialog(title, (close) => {
    const closing = (each) => ({
      ...each,
      choose() {
        close();
        each.choose();
      },
    });
    const offer = (typed) => {
      const found = find(typed);
      const status = found.length > MOST_OPTIONS
        ? `The first ${MOST_OPTIONS} of ${counted(found.length, "choice")}. Type to narrow them.`
        : counted(found.length, "choice");
      return { status, options: [...found.slice(0, MOST_OPTIONS).map(option), ...extra(typed)].map(closing) };
    };
    return [combobox(title, offer), actions(button("Cancel", close))];
  });
}

/** `objection` says what is wrong with a text, if anything is. */
export function write(title, text, onWritten, objection = () => "") {
  dialog(title, (close) => {
    const input = h("textarea", { "aria-label": title, rows: text.length > 60 ? 5 : 2 }, text);
    const problem = h("p.problem", { role: "alert" });
    const submit = () => {
      const written = input.value.replace(/\s+/g, " ").trim();
      problem.textContent = objection(written);
      if (problem.textContent) return;
      close();
      onWritten(written);
    };
    input.select();
    input.onkeydown = (event) => {
      if (event.key !== "Enter" || event.isComposing) return;
      event.preventDefault();
      submit();
    };
    return [input, problem, actions(button("Done", submit), button("Cancel", close))];
  });
}
