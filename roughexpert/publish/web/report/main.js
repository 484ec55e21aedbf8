// The view of the rules: a search, a decision, the dots picked, an order and a page. Each history entry holds one.

import { byId } from "../shared/dom.js";
import { amount, count } from "../shared/wording.js";
import { data, rules } from "./data.js";
import { connectPlot, highlight } from "./plot.js";
import { found } from "./search.js";
import { drawHeadings, drawRules, sortRules } from "./table.js";

const PAGE = 25;
const MOST_PRINTED = 1000;
const UNFILTERED = { query: "", then: "", picked: null };

let view = { ...UNFILTERED, sort: "order", rising: true, page: 0 };
let shown = rules;

/** Shows a changed view. With `asStep`, Back returns to the one before. */
function change(changes, asStep = false) {
  view = { ...view, page: 0, ...changes };
  history[asStep ? "pushState" : "replaceState"](view, "");
  if (byId("search").value !== view.query) byId("search").value = view.query;
  byId("decision").value = view.then;
  shown = sortRules(found(view), view);
  highlight(view.then);
  draw();
}

function draw(printing = false) {
  const first = printing ? 0 : view.page * PAGE;
  const part = shown.slice(first, first + (printing ? MOST_PRINTED : PAGE));
  const pages = Math.ceil(shown.length / PAGE);
  const filters = [view.query.trim(), data.conclusions[view.then]].filter(Boolean).map((words) => `“${words}”`);
  const which = (filters.length ? ` for ${filters.join(" and ")}` : "") + (view.picked ? ", from the plot" : "");
  byId("tally").textContent =
    `${which && `${amount(shown.length)} of `}${count(rules.length, "rule")}${which}.` +
    (printing && part.length < shown.length ? ` Only the first ${amount(part.length)} are printed.` : "");
  drawRules(part);
  byId("all").hidden = !which;
  byId("pager").hidden = pages < 2;
  byId("place").textContent = `Page ${amount(view.page + 1)} of ${amount(pages)}`;
  byId("previous").ariaDisabled = view.page === 0; // a disabled button would lose the keyboard's focus
  byId("next").ariaDisabled = view.page >= pages - 1;
}

function goToRules(changes) {
  change(changes, true);
  byId("rules").scrollIntoView();
  byId("tally").focus({ preventScroll: true });
}

function turn({ currentTarget }, by) {
  if (currentTarget.ariaDisabled === "true") return;
  change({ page: view.page + by });
  byId("rules").scrollIntoView();
}

drawHeadings((sort, rising) => change({ sort, rising: sort === view.sort ? !view.rising : rising }));
connectPlot((picked) => goToRules({ query: "", picked }), (then) => change({ ...UNFILTERED, then }, true));
data.conclusions.forEach((label, place) => byId("decision").add(new Option(label, place)));
byId("search").oninput = ({ target }) => change({ query: target.value, picked: null }, view.query === "");
byId("decision").onchange = ({ target }) => change({ then: target.value, picked: null }, true);
byId("all").onclick = () => goToRules(UNFILTERED);
byId("previous").onclick = (event) => turn(event, -1);
byId("next").onclick = (event) => turn(event, 1);
for (const link of document.querySelectorAll("a[data-then]")) {
  link.onclick = (event) => (event.preventDefault(), goToRules({ ...UNFILTERED, then: link.dataset.then }));
}
onpopstate = ({ state }) => change(state ?? view); // a link to a section makes an entry with no view
onbeforeprint = () => draw(true);
onafterprint = () => draw();
byId("browser").hidden = false;
change({ ...history.state, ...(history.state?.picked?.some((order) => order >= rules.length) && UNFILTERED) });
