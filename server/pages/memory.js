// Small values that outlast a reload. A browser that refuses to store them still works until then.

/** @typedef {"tab" | "browser"} Span */

/** @param {Span} span */
function storage(span) {
  return span === "tab" ? sessionStorage : localStorage;
}

/** @param {Span} span @param {string} name @returns {any} */
export function recall(span, name) {
  try {
    return JSON.parse(storage(span).getItem(`judgecall:${name}`) ?? "null");
  } catch {
    return null;
  }
}

/** @param {Span} span @param {string} name @param {unknown} value Null forgets it. */
export function remember(span, name, value) {
  try {
    if (value === null) storage(span).removeItem(`judgecall:${name}`);
    else storage(span).setItem(`judgecall:${name}`, JSON.stringify(value));
  } catch {
    // Storage is full, or turned off.
  }
}
