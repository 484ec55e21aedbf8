// A finished diagnosis, and the leading ones on the way to it.

import { button, byId, make, soft } from "../shared/dom.js";
import { listed, share } from "../shared/wording.js";

const MOST_POSSIBLE = 6;
const EYEBROWS = {
  finding: "Result",
  fault: "Needs attention",
  normal: "Nothing found",
  unmatched: "No rule matches",
  incomplete: "Not certain",
  doubtful: "Doubtful",
};

/** Without past cases to estimate from, an open result that no rule backs is only the default, and says nothing. */
const isTooEarly = (result) => result.basis === "worst" && !result.backed;
const isGap = (result) => result.kind === "unmatched" && (result.gap || result.label === null);

function headline(result) {
  if (isTooEarly(result)) return `${result.title}: not enough is known`;
  return `${result.title}: ${result.label === null || isGap(result) ? "no diagnosis" : result.label}`;
}

const rating = (result) => `${share(result.confidence)}${result.basis === "worst" ? " at worst" : ""}`;
const isRated = (result) => result.confidence !== null && !isTooEarly(result);

/** All the decisions in a line. */
export function verdictOf(step) {
  const remarks = (result) => [result.kind === "doubtful" && "doubtful", isRated(result) && rating(result)].filter(Boolean).join(", ");
  return step.display.results.map((result) => headline(result) + (remarks(result) && ` (${remarks(result)})`)).join("; ");
}

function standing(result) {
  if (result.kind === "doubtful") return `It hangs on a value that may be wrong.${isRated(result) ? ` If that is right, the confidence is ${rating(result)}.` : ""}`;
  if (isTooEarly(result)) return stillPossible(result);
  if (isGap(result)) return `The rules do not cover this case${result.label === null ? "" : `, and “${result.label}” is only their default`}. Ask an expert.`;
  if (result.basis === "averaged") return "This is an estimate, from what similar past cases had.";
  if (result.basis === "worst") return null;
  return result.kind === "unmatched" ? "It is the decision for cases that no rule matches." : "No further answer could change the decision.";
}

/** With `pick`, an attribute that a result hangs on is a button that calls it. */
export function resultCards(step, edition, pick) {
  const logged = new Map(Object.entries(edition.needs_log));
  const nameOf = (attribute) => edition.questions.get(attribute)?.label ?? logged.get(attribute) ?? attribute;
  const opener = (attribute, label) => pick && edition.questions.has(attribute) && button(label, () => pick(attribute));
  const hanging = (lead, attributes) =>
    attributes.length > 0 &&
    make("div", { className: "row hanging" }, make("p", {}, lead), attributes.map((name) => opener(name, nameOf(name)) || make("strong", {}, nameOf(name))));
  const caution = ([attribute, { note }]) => make("div", { className: "notice" }, make("p", {}, note), opener(attribute, "Correct it"));
  const conclusion = ({ label, value, serves, hangs_on: open }) =>
    make("div", { className: serves ? "step" : "" }, make("dt", {}, label), make("dd", {}, value ?? "not known", hanging("It may change with:", open)));

  return step.display.results.map((result, place) => {
    const conclusions = result.conclusions.filter(({ serves }) => serves || !isTooEarly(result));
    const isSure = result.kind !== "doubtful" && result.kind !== "incomplete";
    return make(
      "div",
      { className: `card result ${result.kind}` },
      make("p", { className: "eyebrow" }, EYEBROWS[result.kind]),
      make("h2", pick && place === 0 ? { id: "prompt", tabIndex: -1 } : {}, headline(result)),
      make("p", {}, isRated(result) && result.kind !== "doubtful" && make("strong", {}, `Confidence ${rating(result)}. `), standing(result)),
      Object.entries(step.cautions).filter(([name]) => place === 0 || result.suspect.includes(name)).map(caution),
      hanging("Not known, and might change it:", result.hangs_on),
      conclusions.length && make("dl", { className: "conclusions" }, conclusions.map(conclusion)),
      result.advice && !isTooEarly(result) && make("p", { className: "advice" }, make("strong", {}, isSure ? "Advice: " : "Advice, if that is so: "), result.advice),
    );
  });
}

/** The likeliest decisions with their probabilities or, while there are none to give, what can be said without. */
export function leaderList(step) {
  const { results } = step.display;
  const parts = results.map((result) => {
    const rated = result.basis === "worst" ? [] : result.leaders.filter((leader) => leader.confidence !== null);
    const unrated = step.question && result.leaders.length && make("li", { className: "soft" }, outlook(result));
    const body = rated.length > (step.question ? 0 : 1) ? rated.map(leaderItem) : unrated;
    return body && [results.length > 1 && make("h3", {}, result.title), make("ol", { className: "leaders" }, body)];
  });
  return parts.some(Boolean) && [make("h2", {}, step.question ? "Leading so far" : "How likely each is"), parts];
}

function outlook(result) {
  if (result.basis === "known") return headline(result);
  if (isTooEarly(result)) return `Too early to tell. ${stillPossible(result)}`;
  const [first, ...rivals] = result.leaders.map(({ label }) => label);
  return make("p", {}, make("strong", {}, first), rivals.length && `, ahead of ${listed(rivals)}`, ". It is too early for a figure.");
}

function stillPossible({ possible }) {
  const named = possible.length > MOST_POSSIBLE ? [...possible.slice(0, MOST_POSSIBLE - 1), `${possible.length - MOST_POSSIBLE + 1} more`] : possible;
  return named.length ? `Still possible: ${listed(named)}.` : "";
}

function leaderItem({ label, confidence }) {
  const bar = byId("bar").content.firstChild.cloneNode(true);
  bar.firstChild.setAttribute("width", `${100 * confidence}%`);
  return make("li", {}, make("span", {}, label), make("span", {}, share(confidence)), bar);
}
