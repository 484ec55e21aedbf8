// Guarding against the second tap of a double one, which was meant for what was there before.

const DOUBLE_TAP = 400;
let actedAt = -Infinity;

export const noteTap = () => (actedAt = performance.now());

/** Keeps buttons that have only just appeared from taking a second tap. Unlike `disabled`, this keeps the focus. */
export function hold(buttons) {
  const early = actedAt + DOUBLE_TAP - performance.now();
  if (early <= 0) return;
  for (const item of buttons) item.ariaDisabled = true;
  setTimeout(() => buttons.forEach((item) => (item.ariaDisabled = null)), early);
}

addEventListener("click", (event) => {
  if (!event.target.closest("[aria-disabled]")) return;
  event.preventDefault();
  event.stopPropagation();
}, { capture: true });
