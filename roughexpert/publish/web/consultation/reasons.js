// Why: the user's own answers that decided, with the rule behind each on request.

import { make, soft } from "../shared/dom.js";
import { count, listed } from "../shared/wording.js";

export function reasonList(step, edition) {
  const told = step.display.results.filter((result) => !step.question || (result.leaders.length && (result.backed || result.basis !== "worst")));
  const isExplained = told.some((result) => result.steps.length);
  const parts = told.flatMap((result) => [
    ...result.steps.map((item) => stepReasons(item, edition)),
    result.change && make("p", { className: "change" }, result.change),
  ]);
  return parts.some(Boolean) && [make("h2", {}, !isExplained ? "What would change it" : step.question ? "Why it leads" : "Why"), parts];
}

function stepReasons({ label, value, reasons, more, against, hangs_on: open }, edition) {
  const unknown = listed(open.map((attribute) => edition.questions.get(attribute)?.label ?? attribute));
  const lead = against && (against.favours === null ? "Against it" : `Against it, and for ${against.favours}`);
  return make(
    "section",
    { className: "reasons" },
    make("h3", {}, `${label}: ${value}`),
    unknown && soft(`That is on what is known so far. Not known: ${unknown}.`),
    make("ul", {}, reasons.map((item) => reason(item)), more && make("li", { className: "soft" }, `and ${count(more, "more reason")}`), against && reason(against, lead)),
  );
}

function reason({ findings, fallback, note, record, id, rule, figures }, against) {
  const finding = ({ label, value, test }) =>
    make("p", {}, `${label}: `, make("strong", {}, value ?? "not recorded"), test && make("span", { className: "soft" }, ` (${test})`));
  return make(
    "li",
    { className: against ? "against" : "" },
    against && make("p", { className: "lead" }, against),
    findings.map(finding),
    fallback && soft("Nothing points to anything else."),
    note && soft(note),
    record && soft(`${findings.length > 1 ? "Together, these were" : "This was"} ${record}.`),
    make("p", { className: "soft figures" }, make("span", { className: "tag" }, id), ` ${rule} `, figures && `(${figures})`),
  );
}
