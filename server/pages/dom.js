// Builds elements. Text only ever becomes a text node, so nothing that a user typed can become markup.

/** @typedef {Node | string | number | false | null | undefined} Child */

/**
 * @param {string} spec A tag and its classes: "button.primary".
 * @param {Record<string, any>} [attributes] `on…` is a listener. False, null and undefined are left out.
 * @param {...(Child | Child[])} children
 * @returns {HTMLElement}
 */
export function h(spec, attributes = {}, ...children) {
  const [tag, ...classes] = spec.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.className = classes.join(" ");
  return dress(element, attributes, children);
}

/** @param {string} tag @param {Record<string, any>} [attributes] @param {...(Child | Child[])} children */
export function svg(tag, attributes = {}, ...children) {
  return dress(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @template {Element} E
 * @param {E} element @param {Record<string, any>} attributes @param {(Child | Child[])[]} children
 */
function dress(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...nodes(children));
  return element;
}

/** @param {(Child | Child[])[]} children */
function nodes(children) {
  const present = children.flat().filter((child) => child || child === 0);
  return present.map((child) => (child instanceof Node ? child : String(child)));
}

/**
 * Replaces what an element holds. The focus stays on whatever has the same `data-key`.
 * @param {Element} element @param {...(Child | Child[])} children
 */
export function fill(element, ...children) {
  keepingFocus(element, () => element.replaceChildren(...nodes(children)));
}

/**
 * Like `fill`, but it changes only what differs, which spares the browser laying out all the rest again.
 * A listener on a new element may be lost with it, so this is for those that have none.
 * @param {Element} element @param {...(Child | Child[])} children
 */
export function patch(element, ...children) {
  const wanted = h("div", {}, ...children);
  keepingFocus(element, () => patchChildren(element, wanted));
}

/** @param {Element} element @param {Element} wanted */
function patchChildren(element, wanted) {
  const present = [...element.childNodes];
  const coming = [...wanted.childNodes];
  for (const old of present.splice(coming.length)) old.remove();
  coming.forEach((node, index) => {
    const old = present[index];
    if (!old) return element.append(node);
    if (old.isEqualNode(node)) return undefined;
    const alike = old instanceof HTMLElement && node instanceof HTMLElement && old.tagName === node.tagName;
    if (!alike || old.dataset.key !== node.dataset.key) return old.replaceWith(node);
    for (const name of old.getAttributeNames()) if (!node.hasAttribute(name)) old.removeAttribute(name);
    for (const { name, value } of node.attributes) {
      if (old.getAttribute(name) === value) continue;
      // The Content-Security-Policy forbids setting a style as an attribute.
      if (name === "style") old.style.cssText = value;
      else old.setAttribute(name, value);
    }
    return patchChildren(old, node);
  });
}

/** @param {Element} element @param {() => void} change */
function keepingFocus(element, change) {
  const focused = document.activeElement;
  const key = element.contains(focused) && focused?.getAttribute("data-key");
  change();
  if (key && focused !== document.activeElement) focus(element.querySelector(`[data-key="${CSS.escape(key)}"]`));
}

/** @param {Element | null | undefined} element */
export function focus(element) {
  if (element instanceof HTMLElement) element.focus({ preventScroll: true });
}

/**
 * The second click of a double click does nothing, though it may land on a new button.
 * @param {string} spec Its classes: ".primary". @param {Child | Child[]} label @param {() => unknown} act
 * @param {Record<string, any>} [attributes]
 */
export function button(spec, label, act, attributes = {}) {
  const onclick = (/** @type {MouseEvent} */ click) => click.detail < 2 && act();
  return h(`button${spec}`, { type: "button", onclick, ...attributes }, label);
}

/** @param {string} label @param {...Child} control */
export function field(label, ...control) {
  return h("label.field", {}, h("span", {}, label), control);
}

/** @param {string} name @param {(string | number)[][]} choices Each a value and its label. @param {unknown} [chosen] */
export function select(name, choices, chosen) {
  const options = choices.map(([value, label]) => h("option", { value, selected: value === chosen }, label));
  return /** @type {HTMLSelectElement} */ (h("select", { name }, options));
}

/** A list that must be chosen from, with nothing preselected, so that a hasty submit picks nothing. @param {string} name @param {(string | number)[][]} choices */
export function choose(name, choices) {
  return Object.assign(select(name, [["", "Choose…"], ...choices]), { required: true });
}

/** @param {Record<string, any>} attributes */
export function input(attributes) {
  return /** @type {HTMLInputElement} */ (h("input", attributes));
}

/**
 * A form that is sent once at a time, and that shows why it was refused.
 * @param {(fields: Record<string, string>, pressed: string) => unknown} send @param {...(Child | Child[])} children
 */
export function form(send, ...children) {
  const fault = h("p.fault", { role: "alert" });
  const element = /** @type {HTMLFormElement} */ (h("form", {}, ...children, fault));
  element.addEventListener("click", (click) => {
    if (click.detail > 1 && click.target instanceof HTMLButtonElement) click.preventDefault();
  });
  element.addEventListener("submit", async (submit) => {
    submit.preventDefault();
    if (element.ariaBusy) return;
    element.ariaBusy = "true";
    fill(fault);
    try {
      const fields = /** @type {Record<string, string>} */ (Object.fromEntries(new FormData(element)));
      await send(fields, submit.submitter?.getAttribute("value") ?? "");
    } catch (error) {
      fill(fault, error instanceof Error ? error.message : String(error));
    } finally {
      element.ariaBusy = null;
    }
  });
  return element;
}

/** @param {string} title @param {...(Child | Child[])} children */
export function dialog(title, ...children) {
  const close = button(".quiet", "Close", () => element.close());
  const head = h("header", {}, h("h2", {}, title), close);
  const element = /** @type {HTMLDialogElement} */ (h("dialog", { "aria-label": title }, head, ...children));
  element.addEventListener("close", () => element.remove());
  document.body.append(element);
  element.showModal();
  focus(element.querySelector("input, textarea, select"));
  return element;
}

/** @param {string[]} headings @param {(Child | Child[])[][]} rows */
export function grid(headings, rows) {
  const head = h("tr", {}, headings.map((heading) => h("th", { scope: "col" }, heading)));
  const body = rows.map((row) => h("tr", {}, row.map((cell) => h("td", {}, cell))));
  return h("div.scrolls", { tabindex: 0 }, h("table", {}, h("thead", {}, head), h("tbody", {}, body)));
}

/** @param {string} text */
export function capital(text) {
  return text.charAt(0).toUpperCase() + text.slice(1).replaceAll("_", " ");
}
