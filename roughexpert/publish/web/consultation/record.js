// The record of a case: one sheet to print, and one HTML file to hand on and to open again.

import { byId, fill, make, soft } from "../shared/dom.js";
import { listed } from "../shared/wording.js";
import { answerList } from "./answers.js";
import { dated, newCase, parsed, serialised } from "./cases.js";
import { reasonList } from "./reasons.js";
import { leaderList, resultCards } from "./result.js";

const DATA = ['<script id="case" type="application/json">', "</script>"];
const LARGEST = 20_000_000; // bytes

/** `step` is null if the server has not seen these answers. `source` names the rules. */
export function drawRecord(item, edition, step, source) {
  const fact = (term, value) => make("div", {}, make("dt", {}, term), make("dd", {}, value));
  const section = (...parts) => parts.some(Boolean) && make("section", {}, parts);
  const unasked = step ? edition.asked.filter(({ attribute }) => !item.answers.has(attribute)) : [];
  const unfinished = step ? "This consultation is not finished, and further answers could change what leads." : "There is no diagnosis: the server has not seen all these answers.";
  fill(
    byId("record"),
    make("p", { className: "eyebrow" }, `Consultation record · ${item.title}`),
    make("h1", {}, item.name || "Unnamed case"),
    make("dl", { className: "facts" }, fact("Last answer", dated(item)), step && fact("Rules", source)),
    step && !step.question ? resultCards(step, edition) : make("p", { className: "notice" }, unfinished),
    make(
      "div",
      { className: "sides" },
      section(
        make("h2", {}, "Answers"),
        answerList(item.answers, edition, step),
        unasked.length && soft(`Not asked: ${listed(unasked.map(({ label }) => label))}.`),
      ),
      step && section(leaderList(step)),
    ),
    step && section(reasonList(step, edition)),
  );
}

/** Saves the record as it is drawn, with the page's styles, and with the case as data. */
export function download(item) {
  const day = new Date(item.time).toLocaleDateString("sv"); // as 2025-03-31
  const name = `${item.name || item.title} ${day}`;
  const style = [...document.styleSheets].flatMap((sheet) => [...sheet.cssRules].map((rule) => rule.cssText));
  const html = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
${make("title", {}, name).outerHTML}
<style>${style.join("\n")}</style>
${byId("record").outerHTML}
${DATA[0]}${serialised(item).replaceAll("<", "\\u003c")}${DATA[1]}
`;
  const href = URL.createObjectURL(new Blob([html], { type: "text/html" }));
  make("a", { href, download: `${name}.html` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** The case in a downloaded record, or else null. It becomes a copy, so that it replaces no later answers. */
export async function caseIn(file) {
  if (file.size > LARGEST) return null;
  const text = await file.text().catch(() => "");
  const item = parsed(text.split(DATA[0])[1]?.split(DATA[1])[0]);
  return item && { ...item, id: newCase().id };
}
