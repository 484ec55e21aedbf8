// The rules, as listing.py wrote them into the page.

import { byId } from "../shared/dom.js";

export const data = JSON.parse(byId("data").textContent);

export const rules = data.rules.map((row, order) => {
  const rule = { order };
  data.fields.forEach((field, place) => (rule[field] = row[place]));
  rule.hits = rule.test?.matched ? rule.test.right / rule.test.matched : null;
  return rule;
});

export const conclusionOf = (rule) => `${rule.against ? "against: " : ""}${data.conclusions[rule.then]}`;
