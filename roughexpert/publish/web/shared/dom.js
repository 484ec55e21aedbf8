export const byId = (id) => document.getElementById(id);

const present = (children) => children.flat(Infinity).filter(Boolean);

/** An element. Children that are not elements become text, never markup, and empty ones are left out. */
export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...present(children));
  return element;
}

/** Replaces an element's children, and hides it if none are left. */
export function fill(element, ...children) {
  element.replaceChildren(...present(children));
  element.hidden = !element.hasChildNodes();
}

export const button = (label, onclick, className = "") => make("button", { type: "button", className, onclick }, label);
export const soft = (...children) => make("p", { className: "soft" }, children);
