// Answers in words, and the list of those given.

import { button, make, soft } from "../shared/dom.js";
import { isUsed } from "./server.js";

export const UNKNOWN = {};
export const BLANK = { value: null };
export const OTHER = "(something else)";

export const withUnit = (value, { unit }) => (unit ? `${value}${unit === "%" ? "" : " "}${unit}` : String(value));

function worded(question, { value }) {
  if (value === undefined) return "Don’t know";
  if (value === null) return "Not recorded";
  if (value === OTHER) return "Something else";
  return typeof value === "boolean" ? (value ? "Yes" : "No") : withUnit(value, question);
}

export const answerTo = (question, cell) => ({
  ...cell,
  label: question.label,
  words: worded(question, cell),
  numeric: question.type === "number",
});

/** The answers, and then what was computed from them. With `change`, each has a button that calls it. */
export function answerList(answers, edition, step, change) {
  const cautions = new Map(Object.entries(step?.cautions ?? {}));
  const line = (attribute, label, value, action, remark = cautions.get(attribute)?.note) =>
    make("li", { className: cautions.has(attribute) ? "queried" : "" }, make("span", {}, label), value, action, remark && make("small", {}, remark));
  const given = [...answers].map(([attribute, answer]) => {
    const used = !edition || isUsed(edition, [attribute, answer]);
    const question = edition?.questions.get(attribute);
    const label = question?.label ?? answer.label;
    const action = change && step && question && Object.assign(button("Change", () => change(attribute), "plain"), { ariaLabel: `Change ${label}` });
    const value = make((answer.value ?? null) === null ? "em" : "strong", {}, answer.words);
    return line(attribute, label, value, action, used ? undefined : "Kept, but the present rules do not use it.");
  });
  const computed = (step?.display.computed ?? []).map(({ attribute, label, value }) => line(attribute, label, make("strong", {}, value)));
  return [
    given.length ? make("ol", { className: "answers" }, given) : soft("None yet. Each can be changed later."),
    computed.length && [make("h3", {}, "Computed from them"), make("ul", { className: "answers" }, computed)],
  ];
}

/** The options for answering out of turn. */
export function otherQuestions(answers, edition) {
  const group = (label, questions) => {
    const left = questions.filter(({ attribute }) => !answers.has(attribute));
    return left.length && make("optgroup", { label }, left.map((question) => new Option(question.label, question.attribute)));
  };
  return [group("Questions", edition.asked), group("If you already know it", edition.optional)].filter(Boolean);
}
