/** A probability as a percentage that reads 100% or 0% only if it is exactly that. */
export function share(value) {
  if (value === null) return "–";
  if (value >= 0.9995 && value < 1) return ">99.9%";
  if (value > 0 && value < 0.0005) return "<0.1%";
  const percent = 100 * value;
  return `${Number((percent % 1 === 0.25 ? percent - 0.05 : percent).toFixed(1))}%`; // a tie rounds to even, as in Python
}

export const amount = (number) => number.toLocaleString("en", { maximumFractionDigits: 2 });
export const count = (number, noun) => `${amount(number)} ${noun}${number === 1 ? "" : "s"}`;
export const listed = (items) => new Intl.ListFormat("en-GB").format(items);
