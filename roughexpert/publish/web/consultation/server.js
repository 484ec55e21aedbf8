// Requests to the server, and the edition of the knowledge base that it serves.

import { tell } from "./notices.js";

const PATIENCE = 15_000;
const SLOW = 500;
let slowRequests = 0;

async function call(path, body, patience = PATIENCE) {
  const post = body && { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(body) };
  const limit = new AbortController();
  const timer = setTimeout(() => limit.abort(), patience);
  let response, data;
  try {
    response = await fetch(path, { ...post, signal: limit.signal });
    data = await response.json();
  } catch {
    const how = limit.signal.aborted ? "does not answer" : response ? `failed with status ${response.status}` : "cannot be reached";
    throw new Error(`The server ${how}. Your answers are kept, and this page keeps trying.`);
  } finally {
    clearTimeout(timer);
  }
  return { data, ok: response.ok, version: response.headers.get("roughexpert-version") };
}

function accepted({ data, ok }) {
  if (!ok) throw new Error(data.detail);
  return data;
}

/** Says that the user is being kept waiting, if `work` is slow. */
export async function visibly(work) {
  let slow = false;
  const timer = setTimeout(() => ((slow = true), slowRequests++, tell("waiting", "Waiting for the server…")), SLOW);
  try {
    return await work;
  } finally {
    clearTimeout(timer);
    if (slow && --slowRequests === 0) tell("waiting", "");
  }
}

export const health = async () => accepted(await call("health"));

/** What can be asked or given, by attribute, under one version of the file. */
async function loadEdition() {
  const reply = await call("questions");
  const data = accepted(reply);
  const questions = new Map([...data.questions, ...data.optional].map((question) => [question.attribute, question]));
  return { ...data, version: reply.version, asked: data.questions, questions };
}

/** Whether an edition has a use for an answer. One that it has none for is kept, but not sent. */
export function isUsed(edition, [attribute, answer]) {
  const question = edition.questions.get(attribute);
  return Boolean(question) && ((answer.value ?? null) === null || answer.numeric === (question.type === "number"));
}

function request(edition, answers) {
  const used = [...answers].filter((entry) => isUsed(edition, entry));
  return {
    answers: Object.fromEntries(used.filter(([, answer]) => "value" in answer).map(([name, { value }]) => [name, value])),
    skipped: used.filter(([, answer]) => !("value" in answer)).map(([name]) => name),
  };
}

/** The next step, with the edition that gave it, which is newer than `known` if the file was edited. */
export async function consult(known, answers) {
  const edition = known ?? (await loadEdition());
  const reply = await call("consult", request(edition, answers));
  if (reply.version && reply.version !== edition.version) return consult(null, answers);
  return { edition, step: accepted(reply) };
}

/** By attribute, the answers that are implausible. With no reply there are none yet: the next step has them too. */
export async function cautions(edition, answers) {
  const found = call("consult/cautions", request(edition, answers).answers, PATIENCE / 3).then(accepted);
  return new Map(Object.entries(await found.catch(() => ({}))));
}
