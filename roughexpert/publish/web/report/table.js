// The table of rules.

import { byId, make, soft } from "../shared/dom.js";
import { amount, share } from "../shared/wording.js";
import { caseList, titled } from "./cases.js";
import { conclusionOf, data, rules } from "./data.js";

const COLOURS = 20;
const opened = new Set();

const signed = (value) => (value > 0 ? "+" : "") + (Number(value.toFixed(2)) === value ? value.toFixed(2) : value);
const interval = ({ interval: ends }) => ends && make("small", {}, `${Math.floor(100 * ends[0])} to ${Math.ceil(100 * ends[1])}%`);
const figures = [
  { title: "Layer", field: "layer", show: String, rising: true },
  { title: "Weight", field: "weight", show: signed },
  { title: "Support", field: "support", show: amount },
  { title: "Confidence", field: "confidence", show: share, detail: interval },
  { title: "Coverage", field: "coverage", show: share },
  { title: "Right in test", field: "hits", show: share, detail: (rule) => rule.hits !== null && caseButton(rule) },
].filter(({ field }) => rules.some((rule) => rule[field] !== null));
const columns = [
  { title: "Rule", field: "order", rising: true },
  { title: "If", field: "tests", key: (rule) => rule.tests.length, rising: true },
  { title: "Then", field: "then", rising: true },
  ...figures,
];

/** Draws the headings. A click calls `sort` with the column's field, and whether it starts from its lowest. */
export function drawHeadings(sort) {
  byId("listing").tHead.rows[0].append(
    ...columns.map(({ title, field, show, rising = false }) => {
      const control = make("button", { type: "button", onclick: () => sort(field, rising) }, title);
      return titled(title, make("th", { scope: "col", className: show ? "figure" : field }, control));
    }),
  );
}

/** Sorts the rules in place, those without the figure last, and marks the heading. */
export function sortRules(shown, { sort, rising }) {
  const column = columns.find(({ field }) => field === sort) ?? columns[0];
  const key = column.key ?? ((rule) => rule[column.field]);
  [...byId("listing").tHead.rows[0].cells].forEach((cell, place) => {
    cell.ariaSort = columns[place] === column ? (rising ? "ascending" : "descending") : null;
  });
  return shown.sort((a, b) => (key(a) === null) - (key(b) === null) || (rising ? 1 : -1) * (key(a) - key(b)));
}

export function drawRules(part) {
  byId("listing").tBodies[0].replaceChildren(...part.flatMap((rule) => (opened.has(rule) ? [ruleRow(rule), caseRow(rule)] : ruleRow(rule))));
  byId("listing").hidden = part.length === 0;
}

function ruleRow(rule) {
  const tests = rule.tests.map((test, place) => {
    const [, before, name, after] = data.conditions[test];
    return make("li", {}, make("i", {}, place ? "and " : "if "), before, make("b", {}, name), after);
  });
  return make(
    "tr",
    { className: rule.enabled ? "rule" : "rule off" },
    make("th", { scope: "row" }, make("span", { className: "tag" }, rule.id)),
    make("td", { className: "if" }, tests.length ? make("ul", {}, tests) : "always", rule.remarks && soft(rule.remarks)),
    make("td", { className: "then" }, make("span", { className: `swatch k${rule.then % COLOURS}` }), conclusionOf(rule)),
    figures.map(({ title, field, show, detail }) =>
      titled(title, make("td", { className: "figure" }, rule[field] === null ? "–" : show(rule[field]), detail?.(rule))),
    ),
  );
}

const caseRow = (rule) => make("tr", { className: "cases" }, make("td", { colSpan: columns.length }, caseList(rule)));

function caseButton(rule) {
  const toggle = make("button", { type: "button", className: "plain" }, `${amount(rule.test.right)} of ${amount(rule.test.matched)}`);
  toggle.ariaExpanded = opened.has(rule);
  toggle.title = `The cases behind ${rule.id}`;
  toggle.onclick = () => {
    const row = toggle.closest("tr");
    if (opened.delete(rule)) row.nextSibling.remove();
    else opened.add(rule), row.after(caseRow(rule));
    toggle.ariaExpanded = opened.has(rule);
  };
  return toggle;
}
