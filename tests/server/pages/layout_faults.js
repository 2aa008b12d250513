// Runs in a page, and lists what a reader could not read there. An open dialog is looked at alone.
() => {
  const SMALLEST = 11;
  // A tap shows these up close, so their text may be small, or fade out.
  const A_TAP_AWAY = ".card:not(.large), .slot";
  const faults = new Set();
  const root = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  const called = (element) => [element.localName, ...element.classList].join(".");
  const ancestors = (element) => (element && element !== document.body ? [element, ...(element === root ? [] : ancestors(element.parentElement))] : []);
  const styles = new Map();
  const style = (element) => styles.get(element) ?? styles.set(element, getComputedStyle(element)).get(element);
  const layerOf = (element) => ancestors(element).find((each) => ["fixed", "sticky"].includes(style(each).position));

  if (document.documentElement.scrollWidth > innerWidth) faults.add("the page scrolls sideways");
  for (const element of [root, ...root.querySelectorAll(":not(.scrolls, pre, textarea, input, select)")]) {
    if (element.scrollWidth > element.clientWidth + 1 && ["auto", "scroll"].includes(style(element).overflowX)) faults.add(`${called(element)} scrolls sideways`);
  }

  /** The part of a line that is on show, if any. A line's box is higher than its letters, so only its middle counts. */
  function shown(line, element, words) {
    let [left, right, top, bottom] = [line.left, line.right, line.top + line.height / 4, line.bottom - line.height / 4];
    let excused = Boolean(element.closest(".card:not(.large) .text"));
    for (const outer of ancestors(element)) {
      const { overflowX, overflowY, textOverflow, webkitLineClamp, display, position } = style(outer);
      if ((overflowX !== "visible" || overflowY !== "visible") && display !== "contents" && display !== "inline") {
        const box = outer.getBoundingClientRect();
        excused ||= textOverflow === "ellipsis" || webkitLineClamp !== "none" || [overflowX, overflowY].some((how) => ["auto", "scroll"].includes(how));
        const cut = left < box.left - 1 || right > box.right + 1 || top < box.top - 1 || bottom > box.bottom + 1;
        if (cut && !excused) faults.add(`${words} is cut off by ${called(outer)}`);
        [left, right, top, bottom] = [Math.max(left, box.left), Math.min(right, box.right), Math.max(top, box.top), Math.min(bottom, box.bottom)];
        if (left >= right || top >= bottom) return [];
      }
      if (position === "fixed") break;
    }
    if (left < -1 || right > innerWidth + 1) faults.add(`${words} is off the side of the window`);
    return [{ left, right, top, bottom, element, words, layer: layerOf(element) }];
  }

  const lines = [];
  for (let walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT), text; (text = walker.nextNode()); ) {
    const element = text.parentElement;
    if (!text.data.trim() || element.closest(".unseen, .fan, option, textarea") || !element.checkVisibility({ visibilityProperty: true })) continue;
    if (ancestors(element).some((each) => style(each).clipPath !== "none") || element.matches("details:not([open])")) continue;
    const words = `"${text.data.trim().slice(0, 30)}" in ${called(element)}`;
    const size = parseFloat(style(element).fontSize);
    if (size < SMALLEST && !element.closest(A_TAP_AWAY)) faults.add(`${words} is ${size} px high`);
    const range = document.createRange();
    range.selectNodeContents(text);
    for (const line of range.getClientRects()) lines.push(...(line.width ? shown(line, element, words) : []));
  }

  lines.sort((a, b) => a.top - b.top);
  lines.forEach((line, index) => {
    for (let next = index + 1; next < lines.length && lines[next].top < line.bottom - 1; next += 1) {
      const other = lines[next];
      const across = Math.min(line.right, other.right) - Math.max(line.left, other.left);
      // On a tilted card the lines' boxes overlap where the lines do not.
      const together = line.element === other.element || line.element.closest(".card[data-turned]")?.contains(other.element);
      if (across > 1 && !together && line.layer === other.layer) faults.add(`${line.words} overlaps ${other.words}`);
    }
    const card = line.element.closest(".card");
    for (const x of [line.left + 1, line.right - 1]) {
      const over = document.elementFromPoint(x, (line.top + line.bottom) / 2);
      const related = !over || over.contains(line.element) || line.element.contains(over) || card?.contains(over);
      // A target's cover is see-through, and what sticks to the window is meant to pass over the page.
      if (!related && !over.matches(".cover, .target") && layerOf(over) === line.layer) faults.add(`${line.words} is under ${called(over)}`);
    }
  });
  return [...faults];
}
