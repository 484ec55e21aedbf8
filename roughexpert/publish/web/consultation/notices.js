import { button, byId, fill, make } from "../shared/dom.js";

/** Shows a message, with a button for each action, or hides the notice. The same one is not announced twice. */
export function tell(id, message, actions = {}) {
  const notice = byId(id);
  if (message && notice.firstChild?.textContent === message && !Object.keys(actions).length) return;
  const buttons = Object.entries(actions).map(([label, act]) => button(label, () => (tell(id, ""), act?.())));
  fill(notice, message && [make("p", {}, message), buttons]);
}
