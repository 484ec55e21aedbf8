// The field for a number, which queries an ambiguous or implausible one as it is typed.

import { button, fill, make, soft } from "../shared/dom.js";
import { withUnit } from "./answers.js";
import { readings, typed } from "./numbers.js";
import { visibly } from "./server.js";
import { hold, noteTap } from "./taps.js";

const PAUSE = 600; // in typing, after which the number is checked

/** `check` gives the cautions that a value would add, and `give` takes the value once the user stands by it. */
export function numberForm(question, earlier, check, give) {
  const lowest = question.limits?.[0] ?? question.range?.[0];
  const field = make("input", {
    inputMode: lowest >= 0 && lowest !== null ? "decimal" : "text", // a phone's decimal keypad may have no minus sign
    autocomplete: "off",
    value: earlier?.numeric ? typed(earlier.value ?? "") : "",
  });
  field.setAttribute("aria-labelledby", "prompt");
  field.setAttribute("aria-describedby", "query");
  const next = make("button", { className: "primary" }, "Next");
  const query = make("div", { id: "query", className: "notice", role: "alert", hidden: true });
  let timer, queried = null;

  const ask = (message, choices = []) => {
    fill(query, message && [make("p", {}, message), choices]);
    field.ariaInvalid = Boolean(message);
  };
  const retype = (label, value) => button(label, () => ((field.value = typed(value)), reset(), field.focus(), submit()));
  const reset = () => {
    clearTimeout(timer);
    [queried, next.textContent] = [null, "Next"];
    ask("");
  };

  /** The value in the field if it raises no query, and else undefined. */
  async function examine(wait) {
    const text = field.value;
    const [value, other] = readings(text, question.unit);
    if (value === undefined) return ask(`Type a number such as ${typed(4.5)} or 1200${question.unit ? `, in ${question.unit}` : ""}.`);
    if (other !== undefined) {
      const choices = [retype(`${value}, with decimals`, value), retype(`${other}, a whole number`, other)];
      return ask(`“${text.trim()}” can be read in two ways. Which do you mean?`, choices);
    }
    const found = await wait(check(value));
    if (field.value !== text || !field.isConnected) return;
    if (!found.length) return value;
    [queried, next.textContent] = [value, "Keep it"];
    const meant = found.filter((caution) => caution.meant !== null).map(({ meant }) => retype(`I meant ${withUnit(meant, question)}`, meant));
    ask(`${found.map((caution) => caution.note).join(" ")} Is that right?`, meant);
    noteTap();
    hold([next]);
  }

  async function submit() {
    clearTimeout(timer);
    const value = queried ?? (await examine(visibly));
    if (value !== undefined) give(value);
  }

  field.oninput = () => {
    reset();
    if (/\d/.test(field.value)) timer = setTimeout(examine, PAUSE, (work) => work);
  };
  const unit = question.unit && make("span", { className: "unit" }, question.unit);
  const onsubmit = (event) => (event.preventDefault(), submit());
  return [make("form", { className: "row", onsubmit }, field, unit, next), query, expected(question)];
}

function expected(question) {
  const [low, high] = question.range?.every((end) => end !== null) ? question.range : (question.limits ?? [null, null]);
  if (low === null || high === null) return null;
  return soft(`${question.range ? "Past cases range" : "It can range"} from ${low} to ${withUnit(high, question)}.`);
}
