// The course of a consultation: answers go to the server, and each step that it gives is drawn.

import { byId, fill, make, soft } from "../shared/dom.js";
import { count, listed } from "../shared/wording.js";
import { answerList, answerTo, otherQuestions } from "./answers.js";
import { showCases } from "./case-list.js";
import { dated, find, isEmpty, keep, keptCases, lastOpen, newCase, onChangeElsewhere } from "./cases.js";
import { changeNotice } from "./changes.js";
import { tell } from "./notices.js";
import { checkListCard, questionCard } from "./question.js";
import { reasonList } from "./reasons.js";
import { download, drawRecord } from "./record.js";
import { leaderList, resultCards, verdictOf } from "./result.js";
import * as server from "./server.js";
import { hold, noteTap } from "./taps.js";

const HEALTH_INTERVAL = 3000;

const main = document.querySelector("main");
let current = find(history.state?.id ?? lastOpen()) ?? newCase();
let edition = null;
let step = null; // null until the server has seen the current answers
let shown = null; // the question on the stage
let file = "";
let turn = 0; // only the latest request counts

// Each history entry holds a case and the question that was answered there, so Back leads to that question.
const mark = (asked = null) => history.replaceState({ id: current.id, asked }, "");
const stepOn = () => history.pushState({ id: current.id, asked: null }, "");

/** Consults on the current answers, and shows the `wanted` question or else the next. */
async function advance(wanted = null, { undisturbed = false } = {}) {
  const own = ++turn;
  main.ariaBusy = true;
  const reply = await server.visibly(server.consult(edition, current.answers)).catch((error) => error);
  if (own !== turn) return;
  main.ariaBusy = false;
  const failed = reply instanceof Error;
  tell("error", failed ? reply.message : "");
  if (failed && undisturbed) return;
  if (failed) step = null;
  else adopt(reply, undisturbed);
  draw();
  const isSame = undisturbed && shown && JSON.stringify(shown) === JSON.stringify(edition.questions.get(shown.attribute));
  if (!isSame) drawStage(wanted); // otherwise what is being typed stays
}

function adopt(reply, undisturbed) {
  ({ edition, step } = reply);
  const verdict = step.question ? null : verdictOf(step);
  if (current.answers.size && current.version && current.version !== edition.version) {
    const dropped = undisturbed && shown && !edition.questions.has(shown.attribute) && shown;
    tell("changed", changeNotice(current, edition, verdict, dropped), { OK: null });
  }
  const standing = { title: edition.title, version: edition.version, verdict };
  if (Object.keys(standing).some((key) => current[key] !== standing[key])) keep(Object.assign(current, standing));
}

function amend(change) {
  if (main.ariaBusy === "true") return;
  noteTap();
  mark(shown?.attribute);
  change(current.answers);
  keep(Object.assign(current, { time: Date.now(), verdict: null }));
  stepOn();
  tell("offer", "");
  advance();
}

function open(item, wanted = null) {
  keep(item);
  display(item, wanted);
}

function display(item, wanted = null) {
  current = item;
  byId("name").value = item.name;
  tell("offer", "");
  tell("changed", "");
  advance(wanted);
}

function switchTo(item) {
  open(item);
  stepOn();
}

function draw() {
  const logged = Object.values(edition?.needs_log ?? {});
  const others = step ? otherQuestions(current.answers, edition) : [];
  byId("title").textContent = edition?.title ?? current.title;
  tell("needs-log", logged.length ? `This knowledge base needs a log. Its rules use ${listed(logged)}, which only a series of readings can give, so a consultation may not reach a decision. Diagnose the log instead.` : "");
  fill(byId("reasons"), step && reasonList(step, edition));
  byId("why").hidden = byId("reasons").hidden;
  fill(byId("leaders"), step && current.answers.size && leaderList(step));
  fill(byId("answers"), answerList(current.answers, edition, step, drawStage));
  fill(byId("others"), new Option("Add an answer…", ""), others);
  byId("volunteer").hidden = others.length === 0;
  const leading = step?.question && step.display.results.filter((result) => result.basis !== "worst").map((result) => result.leaders[0]?.label);
  byId("announcement").textContent = leading?.some(Boolean) ? `Leading: ${listed(leading.filter(Boolean))}` : "";
  drawCase();
}

function drawCase() {
  document.title = `${current.name || current.title || "New case"}: consultation`;
  byId("restart").disabled = isEmpty(current);
  byId("print").disabled = byId("download").disabled = current.answers.size === 0;
  drawRecord(current, edition, step, `${file && `${file}, `}version ${current.version}`);
}

/** Shows the question for an attribute, or else the next one, or else the result. */
function drawStage(attribute = null) {
  shown = step && (edition.questions.get(attribute) ?? step.question);
  main.classList.toggle("finished", Boolean(step && !shown));
  if (!step) return present(make("div", { className: "card" }, soft("The case goes on from here once the server answers.")));
  present(shown ? asking(shown) : resultCards(step, edition, drawStage));
}

function asking(question) {
  const { attribute, listed_in: list } = question;
  const given = [...current.answers.keys()].filter((name) => edition.questions.has(name));
  const place = given.includes(attribute) ? given.indexOf(attribute) : given.length;
  const earlier = current.answers.get(attribute);
  const give = (entries) => amend((answers) => entries.forEach((entry) => answers.set(...entry)));
  const findings = edition.asked.filter((other) => list !== null && other.listed_in === list);
  const eyebrow = [`Question ${place + 1}`, list, earlier && `You answered: ${earlier.words}`].filter(Boolean).join(" · ");
  return questionCard(question, earlier, eyebrow, {
    give,
    check: (value) => cautionsOn(question, value),
    back: place > 0 && (() => drawStage(given[place - 1])),
    cancel: attribute !== step.question?.attribute && (() => drawStage()),
    remove: earlier && (() => amend((answers) => answers.delete(attribute))),
    tickAll: findings.length > 1 && (() => present(checkListCard(findings, current.answers, { give, cancel: () => drawStage() }))),
  });
}

/** Those on the value itself, and on any formula that it makes implausible. */
async function cautionsOn(question, value) {
  const known = new Set(Object.keys(step.cautions));
  const found = await server.cautions(edition, new Map(current.answers).set(question.attribute, answerTo(question, { value })));
  return [...found].filter(([name]) => name === question.attribute || !known.has(name)).map(([, caution]) => caution);
}

function present(cards) {
  const stage = byId("stage");
  fill(stage, cards);
  hold(stage.querySelectorAll("button[type=button]"));
  if (document.activeElement === byId("name") || byId("cases").open) return;
  (stage.querySelector("input:not([type])") ?? byId("prompt"))?.focus({ preventScroll: true });
  if (stage.getBoundingClientRect().top < byId("notices").getBoundingClientRect().bottom) scrollTo(0, 0);
}

/** Follows edits to the file, and picks up again after a failure. */
async function watch() {
  const health = await server.health().catch((error) => error);
  const idle = main.ariaBusy !== "true";
  if (health instanceof Error) tell("error", health.message);
  else {
    if (file !== health.file) (file = health.file), drawCase();
    tell("stale", health.problem ? `The last edit was refused, and the version before it is still in use. ${health.problem}` : "");
    byId("edition").textContent = `${health.file} · ${count(health.rules, "rule")} · version ${health.version} ·`;
    if (idle && !step) advance();
    else if (idle && health.version !== edition.version) advance(shown?.attribute, { undisturbed: true });
    else if (step) tell("error", "");
  }
  setTimeout(watch, HEALTH_INTERVAL);
}

function offerUnfinished() {
  const [last] = keptCases();
  if (!isEmpty(current) || lastOpen() || !last || last.verdict) return null;
  return () => tell("offer", `${last.name || "A case"} of ${dated(last)} is unfinished.`, { "Go on with it": () => switchTo(last), "Not now": null });
}

byId("restart").onclick = () => {
  const before = current;
  switchTo(newCase());
  tell("offer", "New case. The last one is kept under Cases.", { Undo: () => switchTo(before) });
};
byId("show-cases").onclick = () => showCases(switchTo, (item) => (item.id === current.id ? switchTo(newCase()) : tell("offer", "")));
byId("name").oninput = ({ target }) => (keep(Object.assign(current, { name: target.value.trim() })), drawCase());
byId("print").onclick = () => print();
byId("download").onclick = () => download(current);
byId("volunteer").onsubmit = (event) => (event.preventDefault(), drawStage(byId("others").value));
onChangeElsewhere((id, item) => id === current.id && display(item ?? newCase()));
onpopstate = ({ state }) => state && open(find(state.id) ?? newCase(), state.asked);
onkeydown = (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || byId("cases").open) return;
  if (event.key === "Escape") return drawStage();
  if (/^\d$/.test(event.key) && !event.target.matches("input, select")) byId("stage").querySelector(`[aria-keyshortcuts="${event.key}"]`)?.click();
};

const offer = offerUnfinished();
open(current, history.state?.asked);
mark(history.state?.asked);
offer?.();
watch();
