// A case, and the cases that this browser keeps.
//
// An answer is {value}, with null for an empty cell, or {} for "don't know". It also carries its question's `label`,
// its own `words` and whether it is `numeric`, so that it can still be shown once the rules no longer ask for it.
// `version` and `verdict` are those of the rules that the case last met, and of their diagnosis if it was finished.

import { tell } from "./notices.js";

const PREFIX = "roughexpert case ";
const OPEN = "roughexpert open case";
const opened = new Map(); // for undoing, in a browser that keeps nothing

export function newCase() {
  const id = crypto.getRandomValues(new Uint32Array(2)).join("-");
  return { id, name: "", time: Date.now(), title: "", version: null, verdict: null, answers: new Map() };
}

export const isEmpty = (item) => item.answers.size === 0 && !item.name;
export const dated = (item) => new Date(item.time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
export const serialised = (item) => JSON.stringify({ ...item, answers: [...item.answers] });

/** The case in a text that `serialised` made, or else null. */
export function parsed(text) {
  try {
    const { id, name, time, title, version, verdict, answers } = JSON.parse(text);
    const isText = (...fields) => fields.every((field) => typeof field === "string");
    const sound = answers.every(([attribute, answer]) => isText(attribute, answer.label, answer.words));
    if (!sound || !isText(id, name, title, version ?? "", verdict ?? "") || !Number.isFinite(time)) return null;
    return { id, name, time, title, version, verdict, answers: new Map(answers) };
  } catch {
    return null;
  }
}

function stored(use) {
  try {
    return use();
  } catch {
    tell("unkept", "This browser does not let the page keep answers. Download a case before you leave it.");
    return null;
  }
}

/** Saves a case, as the one that this tab has open. */
export function keep(item) {
  opened.set(item.id, item);
  stored(() => {
    if (isEmpty(item)) localStorage.removeItem(PREFIX + item.id);
    else localStorage.setItem(PREFIX + item.id, serialised(item));
    sessionStorage.setItem(OPEN, item.id);
  });
}

export const lastOpen = () => stored(() => sessionStorage.getItem(OPEN));
export const find = (id) => parsed(stored(() => localStorage.getItem(PREFIX + id))) ?? opened.get(id) ?? null;

/** The newest first. */
export function keptCases() {
  const ids = (stored(() => Object.keys(localStorage)) ?? []).filter((key) => key.startsWith(PREFIX));
  return ids.map((key) => find(key.slice(PREFIX.length))).filter(Boolean).sort((a, b) => b.time - a.time);
}

export function forget(item) {
  opened.delete(item.id);
  stored(() => localStorage.removeItem(PREFIX + item.id));
}

/** Calls `changed` with an id and its case, or null, when another tab has changed or deleted that. */
export function onChangeElsewhere(changed) {
  addEventListener("storage", ({ key, newValue }) => {
    if (!key?.startsWith(PREFIX)) return;
    opened.delete(key.slice(PREFIX.length));
    changed(key.slice(PREFIX.length), parsed(newValue));
  });
}
