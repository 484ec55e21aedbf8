// What to say when a case meets other rules than it last did.

import { count, listed } from "../shared/wording.js";
import { isUsed } from "./server.js";

/** `verdict` is the diagnosis under the new `edition`, if it is finished, and `dropped` an open question that it lacks. */
export function changeNotice(item, edition, verdict, dropped) {
  const since = edition.changes.findLastIndex((change) => change.from === item.version);
  const unused = [...item.answers].filter((entry) => !isUsed(edition, entry)).map(([, answer]) => answer.label);
  const now = verdict === item.verdict ? "and still is" : verdict ? `and is now “${verdict}”` : "and is open again";
  return [
    since < 0 ? `The rules have changed since this case met version ${item.version}.` : "The rules have changed.",
    ...(since < 0 ? [] : edition.changes.slice(since).slice(-3).map(({ change }) => change)),
    item.verdict && `The diagnosis was “${item.verdict}”, ${now}.`,
    dropped && `They no longer ask for ${dropped.label}.`,
    unused.length
      ? `Your answers are kept, but ${unused.length > 3 ? count(unused.length, "answer") : listed(unused)} cannot be used now.`
      : "Your answers are kept.",
  ].filter(Boolean).join(" ");
}
