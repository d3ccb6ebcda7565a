// Builds the page from nodes. Recorded text is an attacker's, so no string is ever parsed as markup, and every
// character that would be invisible or reorder its neighbours is shown by its code point.

const UNSEEN =
  /((?:(?![\n\t]|(?<=\p{Emoji})\uFE0F)[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}])+)/u;

function codePoints(run) {
  return Array.from(run, (it) => `U+${it.codePointAt(0).toString(16).toUpperCase().padStart(4, "0")}`).join(" ");
}

/** For places that hold no elements: attributes, options and the window's title. */
export function plain(text) {
  return String(text)
    .split(UNSEEN)
    .map((part, index) => (index % 2 ? `[${codePoints(part)}]` : part))
    .join("");
}

/** A line break must not pass for a space: it starts a new command. */
export function oneLine(text) {
  return String(text).replaceAll("\n", " ↵ ");
}

function nodesOf(child) {
  if (child instanceof Node) return [child];
  if (child === null || child === undefined || child === false || child === "") return [];
  return textOf(child)
    .split(UNSEEN)
    .map((part, index) => (index % 2 ? h("span.unseen", codePoints(part)) : part));
}

/** Replaces what an element holds. Arrays are flattened, and null, false and "" are left out. */
export function fill(element, ...children) {
  element.replaceChildren();
  for (const node of children.flat(Infinity).flatMap(nodesOf)) element.append(node);
  return element;
}

/** `h("a.button", {href, onclick}, "Open")`. The attributes are optional. */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag || "div");
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (value === null || value === undefined || value === false) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "style") Object.entries(value).forEach((pair) => element.style.setProperty(...pair));
    else if (name === "title" || name === "aria-label") element.setAttribute(name, plain(value));
    else element.setAttribute(name, value === true ? "" : value);
  }
  if (classes.length) element.classList.add(...classes);
  return fill(element, children);
}

/** A recorded value as text, whatever its type. */
export function textOf(value, indent = 0) {
  return typeof value === "string" ? value : (JSON.stringify(value, null, indent) ?? "");
}

export const isRecord = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/** A recorded value that should be a list. */
export function listOf(value) {
  return Array.isArray(value) ? value.filter((it) => it !== null) : [];
}
