// Numbers as people type them.

const DECIMAL_MARK = (1.5).toLocaleString(navigator.language).includes(",") ? "," : ".";
const TYPED = /^([<>]=?)? ?([-+]?)([\d.,' ]*\d[.,]?)(e[-+]?\d+)?$/i;

/** A value as it would be typed in the browser's language. */
export const typed = (value) => String(value).replace(".", DECIMAL_MARK);

/**
 * What a text may mean: nothing, one value or two. A result such as "<0.5" stays a text.
 *
 * The language's own decimal mark is always that. The other one may be either in "2,914", so then the user must say.
 */
export function readings(text, unit) {
  let plain = text.normalize("NFKC").replace("−", "-").replace("’", "'").replace("≤", "<=").replace("≥", ">=").trim();
  const suffix = unit?.normalize("NFKC").toLowerCase();
  if (suffix && plain.toLowerCase().endsWith(suffix)) plain = plain.slice(0, -suffix.length).trim();
  const [, relation, sign, digits, exponent = ""] = TYPED.exec(plain) ?? [];
  if (!digits) return [];
  const meant = (mark) => {
    const [whole, fraction = "", ...more] = digits.split(mark);
    const grouped = /^(\d*|[1-9]\d{0,2}([.,' ])(\d{2,3}\2)*\d{3})$/.test(whole);
    return grouped && /^\d*$/.test(fraction) && !more.length ? Number(`${sign}0${whole.replace(/\D/g, "")}.${fraction}0${exponent}`) : NaN;
  };
  const marks = digits.includes(DECIMAL_MARK) && Number.isFinite(meant(DECIMAL_MARK)) ? [DECIMAL_MARK] : [".", ","];
  const values = [...new Set(marks.map(meant).filter(Number.isFinite))].sort((a, b) => Math.abs(a) - Math.abs(b));
  return values.map((value) => (relation ? relation + value : value));
}
