// The plot of confidence against coverage, by pointer and by keyboard.

import { byId } from "../shared/dom.js";

const dots = [...document.querySelectorAll("circle[data-rules]")].sort((a, b) => b.cx.baseVal.valueInSpecifiedUnits - a.cx.baseVal.valueInSpecifiedUnits);
const keys = [...document.querySelectorAll(".legend button")];
const ARROWS = { ArrowLeft: 1, ArrowDown: 1, ArrowRight: -1, ArrowUp: -1, Home: -Infinity, End: Infinity };

const lit = () => dots.filter((dot) => !dot.classList.contains("faint"));
const rulesOf = (dot) => dot.dataset.rules?.split(" ").map(Number) ?? [];

/** The whole plot is one stop for the Tab key, and the arrows move within it. */
function enterAt(first) {
  for (const dot of dots) dot.tabIndex = dot === first ? 0 : -1;
}

/** Fades the dots of all decisions but one, or of none for "". */
export function highlight(then) {
  for (const dot of dots) dot.classList.toggle("faint", then !== "" && dot.dataset.then !== then);
  for (const key of keys) key.ariaPressed = key.dataset.then === then;
  enterAt(lit()[0]);
}

/** `pick` is called with the positions of a dot's rules, and `choose` with a decision from the legend. */
export function connectPlot(pick, choose) {
  if (!dots.length) return;
  const caption = byId("pointed");
  const hint = caption.textContent;
  caption.hidden = false;
  for (const key of keys) key.onclick = () => choose(key.ariaPressed === "true" ? "" : key.dataset.then);
  for (const dot of dots) {
    dot.role = "button";
    dot.onpointerenter = () => (caption.textContent = dot.textContent);
    dot.onfocus = () => (caption.textContent = dot.textContent + (dot.matches(":focus-visible") ? ". The arrow keys move on." : ""));
    dot.onpointerleave = dot.onblur = () => (caption.textContent = hint);
    // A dot may hide others, so a click opens all that lie under it.
    dot.onclick = ({ clientX, clientY }) => pick([...new Set([dot, ...document.elementsFromPoint(clientX, clientY)].flatMap(rulesOf))]);
    dot.onkeydown = (event) => {
      if (event.key === "Enter" || event.key === " ") pick(rulesOf(dot));
      else if (event.key in ARROWS) {
        const all = lit();
        const next = all[Math.max(0, Math.min(all.length - 1, all.indexOf(dot) + ARROWS[event.key]))];
        enterAt(next);
        next.focus();
      } else return;
      event.preventDefault();
    };
  }
}
