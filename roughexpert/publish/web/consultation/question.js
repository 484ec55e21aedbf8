// One question on the stage, or a whole list of findings.

import { button, make, soft } from "../shared/dom.js";
import { BLANK, OTHER, UNKNOWN, answerTo } from "./answers.js";
import { numberForm } from "./number-form.js";

const MOST_BUTTONS = 12;

const heading = (eyebrow, title) => [make("p", { className: "eyebrow" }, eyebrow), make("h2", { id: "prompt", tabIndex: -1 }, title)];
const card = (...children) => make("div", { className: "card asking" }, children);

/**
 * `actions` has `give`, for a list of [attribute, answer], and `check`, for a number's cautions. Where they apply, it
 * also has `back`, `cancel`, `remove` and `tickAll`.
 */
export function questionCard(question, earlier, eyebrow, actions) {
  const give = (cell) => actions.give([[question.attribute, answerTo(question, cell)]]);
  const offer = (cell, digit, meaning) => {
    const answer = answerTo(question, cell);
    const key = digit < 10 && make("kbd", { ariaHidden: "true" }, String(digit));
    const choice = button([key, make("span", {}, answer.words, meaning && make("small", {}, meaning))], () => give(cell));
    if (key) choice.ariaKeyShortcuts = digit;
    if (earlier) choice.ariaPressed = earlier.value === answer.value;
    return choice;
  };
  const numeric = question.type === "number";
  const values = question.type === "boolean" ? [true, false] : [...question.choices, ...(question.takes_other ? [OTHER] : [])];
  const differ = question.takes_missing;
  return card(
    heading(eyebrow, question.text),
    numeric
      ? numberForm(question, earlier, actions.check, (value) => give({ value }))
      : values.length > MOST_BUTTONS
        ? listForm(question, values, earlier, give)
        : make("div", { className: "choices" }, values.map((value, index) => offer({ value }, index + 1))),
    make(
      "div",
      { className: `choices aside${differ ? "" : " lone"}` },
      offer(UNKNOWN, numeric ? undefined : 0, differ && "It could be anything, so it counts neither way."),
      differ && offer(BLANK, undefined, "It was left blank on the record. The rules take that as a finding."),
    ),
    links({ "← Previous question": actions.back, "Tick all findings at once": actions.tickAll, "Remove this answer": actions.remove, Cancel: actions.cancel }),
  );
}

/** A box for each finding of one list. Those that are not ticked are absent. */
export function checkListCard(findings, answers, actions) {
  const boxes = findings.map(({ attribute }) => make("input", { type: "checkbox", checked: answers.get(attribute)?.value === true }));
  const onsubmit = (event) => {
    event.preventDefault();
    actions.give(findings.map((finding, place) => [finding.attribute, answerTo(finding, { value: boxes[place].checked })]));
  };
  const ticks = findings.map((finding, place) => make("label", { className: "tick" }, boxes[place], finding.label));
  return card(
    heading(findings[0].listed_in, "Which of these does the case have?"),
    soft("Those that you do not tick count as absent."),
    make("form", { onsubmit }, make("div", { className: "choices" }, ticks), make("button", { className: "primary" }, "Next")),
    links({ Cancel: actions.cancel }),
  );
}

function links(actions) {
  const offered = Object.entries(actions).filter(([, act]) => act);
  return offered.length && make("div", { className: "row links" }, offered.map(([label, act]) => button(label, act, "plain")));
}

function listForm(question, values, earlier, give) {
  const options = values.map((value, index) => new Option(answerTo(question, { value }).words, index, false, value === earlier?.value));
  const field = make("select", { required: true }, new Option("Choose…", ""), options);
  field.setAttribute("aria-labelledby", "prompt");
  const onsubmit = (event) => (event.preventDefault(), give({ value: values[field.value] }));
  return make("form", { className: "row", onsubmit }, field, make("button", { className: "primary" }, "Next"));
}
