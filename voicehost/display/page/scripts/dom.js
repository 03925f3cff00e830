// Building the page. Strings only ever become text nodes, so names and cards are never markup.

const SVG = "http://www.w3.org/2000/svg";
const COLOURS = 8;

export const byId = (id) => document.getElementById(id);

export const openDialog = () => document.querySelector("dialog[open]");

/** Children that are false, null or empty are left out. */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false) made.setAttribute(name, value);
  }
  made.append(...children.filter(Boolean));
  return made;
}

export const span = (classes, ...children) => element("span", { class: classes }, ...children);

/** For a screen reader only. */
export const unseen = (text) => span("unseen", text);

/** For the eye only. */
export const drawn = (classes, ...children) =>
  element("span", { class: classes, "aria-hidden": "true" }, ...children);

export function icon(name) {
  const picture = document.createElementNS(SVG, "svg");
  picture.setAttribute("aria-hidden", "true");
  picture.appendChild(document.createElementNS(SVG, "use")).setAttribute("href", `#${name}`);
  return picture;
}

export function button(label, onPress, attributes = {}) {
  const made = element("button", { type: "button", ...attributes }, label);
  made.addEventListener("click", onPress);
  return made;
}

export function coloured(node, number) {
  node.dataset.colour = number % COLOURS;
  return node;
}

/** Rewriting unchanged text would make a screen reader lose its place. */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

const builtFrom = new WeakMap();

/** Show one child for each item. A child whose item is unchanged stays, and so keeps the focus. */
export function showList(parent, items, build) {
  const keys = items.map((item) => JSON.stringify(item));
  for (const child of [...parent.children]) {
    if (!keys.includes(builtFrom.get(child))) child.remove();
  }
  items.forEach((item, index) => {
    const there = parent.children[index] ?? null;
    if (there && builtFrom.get(there) === keys[index]) return;
    const child = build(item, index);
    builtFrom.set(child, keys[index]);
    parent.insertBefore(child, there);
  });
  while (parent.children.length > items.length) parent.lastElementChild.remove();
}

/** Fill an empty node, and leave a filled one as it is. */
export function fillOnce(node, build) {
  if (!node.firstChild) node.append(...build());
}

/** A browser with storage turned off throws, and then nothing outlasts the page. */
export function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

export const listing = (words) => new Intl.ListFormat("en-GB").format(words);
