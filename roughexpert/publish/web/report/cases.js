// The test cases behind one rule.

import { make, soft } from "../shared/dom.js";
import { amount } from "../shared/wording.js";
import { data } from "./data.js";

const NO_ROWS = { count: 0, first: [] };

function held({ count, first }, verdict) {
  if (count === 0) return `none ${verdict}`;
  return `${first.length < count ? `${amount(first.length)} of ` : count > 1 ? "all " : ""}${amount(count)} ${verdict}`;
}

export function caseList(rule) {
  const { identifier, weighted, cases } = data.trials[rule.test.trial];
  const [wrong, right] = [rule.test.wrongRows ?? NO_ROWS, rule.test.rightRows ?? NO_ROWS];
  const attributes = new Set(rule.tests.map((test) => data.conditions[test][0]));
  const fields = [
    identifier !== null && [identifier, (row) => cases[row].name],
    ["Row", (row) => String(row)],
    weighted && ["Weight", (row) => String(cases[row].weight)],
    ["Rule is", (row, verdict) => make("span", { className: verdict }, verdict)],
    ["Truth", (row) => cases[row].truth],
    ["Diagnosis", (row) => cases[row].diagnosis],
    ...[...attributes].map((attribute) => [data.attributes[attribute], (row) => cases[row].cells[attribute]]),
  ].filter(Boolean);
  const line = (verdict) => (row) =>
    make("tr", {}, fields.map(([title, read]) => titled(title, make("td", {}, read(row, verdict) ?? make("i", {}, "blank")))));
  const head = make("thead", {}, make("tr", {}, fields.map(([title]) => make("th", { scope: "col" }, title))));
  const body = make("tbody", {}, wrong.first.map(line("wrong")), right.first.map(line("right")));
  return [
    soft(
      `Rows that match ${rule.id}: ${held(wrong, "wrong")}, and ${held(right, "right")}. `,
      weighted && "Its figure counts them by their weights. ",
      rule.against && `It speaks against “${data.conclusions[rule.then]}”, so it is right where the truth is another. `,
      "The diagnosis is that of all the rules together.",
    ),
    make("div", { className: "scroll", tabIndex: 0 }, make("table", { className: "stacked" }, head, body)),
  ];
}

/** On a phone, a cell shows its column's title. */
export function titled(title, cell) {
  cell.dataset.title = title;
  return cell;
}
