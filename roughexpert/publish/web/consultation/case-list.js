// The dialog in which kept cases and downloaded records are opened, and cases are cleared.

import { button, byId, fill, make, soft } from "../shared/dom.js";
import { count } from "../shared/wording.js";
import { dated, forget, keptCases } from "./cases.js";
import { caseIn } from "./record.js";

/** `open` is called with a case to go on with, and `forgotten` with each one that is deleted. */
export function showCases(open, forgotten) {
  const dialog = byId("cases");
  const choose = (item) => (dialog.close(), open(item));
  const remove = (items) => {
    for (const item of items) forget(item), forgotten(item);
    draw();
    byId("reopen").focus();
  };
  const confirming = (label, sure, items) => {
    const first = button(label, () => {
      const second = button(sure, null, "danger");
      first.replaceWith(second);
      second.focus();
      second.onblur = () => second.replaceWith(first);
      second.onclick = ({ detail }) => detail < 2 && ((second.onblur = null), remove(items)); // not by a double tap
    }, "plain");
    return first;
  };
  const line = (item) =>
    make(
      "li",
      {},
      make(
        "div",
        {},
        make("strong", {}, item.name || "Unnamed case"),
        soft(`${dated(item)} · ${item.verdict ?? `${item.title}: unfinished, ${count(item.answers.size, "answer")}`}`),
      ),
      button("Open", () => choose(item)),
      confirming("Delete", "Delete for good", [item]),
    );
  const draw = () => {
    const items = keptCases();
    fill(byId("kept"), items.length ? items.map(line) : make("li", { className: "soft" }, "There are none."));
    fill(byId("clearing"), items.length && confirming("Clear all", `Delete ${count(items.length, "case")} for good`, items));
  };

  byId("reopen").onclick = () => byId("file").click();
  byId("file").onchange = async ({ target }) => {
    const [file] = target.files;
    const item = file && (await caseIn(file));
    target.value = "";
    if (item) choose(item);
    else if (file) fill(byId("unreadable"), `${file.name} is not a record that was downloaded from this page.`);
  };
  fill(byId("unreadable"));
  draw();
  dialog.showModal();
}
