// Which rules a view holds.

import { conclusionOf, data, rules } from "./data.js";

const QUOTES = /[“”„‟«»＂]/g;

/** Alike whatever the case, accents, underscores and style of quotation marks. */
const folded = (words) =>
  words.normalize("NFKD").replace(/\p{M}|"/gu, "").replace(QUOTES, "").replace(/[‘’]/g, "'").replace(/[_ ]+/g, " ").toLowerCase();
const phrases = data.conditions.map(([, ...pieces]) => pieces.join(""));
const wordsOf = (rule) => (rule.words ??= folded([rule.id, ...rule.tests.map((test) => phrases[test]), conclusionOf(rule), rule.remarks].join("\n")));

/** Of those `picked` and of the chosen decision, the rules with every word or "quoted phrase", or the one that is named. */
export function found({ query, then, picked }) {
  const candidates = (picked?.map((order) => rules[order]) ?? rules).filter((rule) => then === "" || rule.then === Number(then));
  const id = query.trim().toLowerCase();
  const named = candidates.filter((rule) => rule.id.toLowerCase() === id);
  const terms = [...query.replace(QUOTES, '"').matchAll(/"([^"]*)"?|\S+/g)].map((match) => folded(match[1] ?? match[0]));
  return named.length ? named : candidates.filter((rule) => terms.every((term) => wordsOf(rule).includes(term)));
}
