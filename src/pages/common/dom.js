// What both pages need from the browser. Names only ever enter a page as text nodes.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function find(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new TypeError(`#${id} is missing`);
  return element;
}

/** @param {string} id */
export function byId(id) {
  return find(id, HTMLElement);
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {string} className
 * @param {...(Node | string)} children
 */
export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

/**
 * @param {string} className
 * @param {string} text
 * @param {() => void} onClick
 */
export function makeButton(className, text, onClick) {
  const button = make("button", className, text);
  button.type = "button";
  button.dir = "auto";
  button.onclick = onClick;
  return button;
}

/**
 * A message from the library, which begins in lower case, as a sentence.
 * @param {string} message
 */
export function sentence(message) {
  return message && message.charAt(0).toUpperCase() + message.slice(1).replace(/([^.?])$/, "$1.");
}

export function freshSeed() {
  return Math.floor(Math.random() * 2 ** 32);
}

/**
 * Marks which of the pages this is, if there are several.
 * @param {string} id
 */
export function markCurrent(id) {
  for (const link of document.querySelectorAll("nav a")) link.ariaCurrent = link.id === id ? "page" : null;
}

/** @param {string} types Such as `grass/poison`. */
export function typeChips(types) {
  return types.split("/").filter(Boolean).flatMap((type) => [" ", make("span", "chip", type)]);
}

/**
 * @param {string} text
 * @param {HTMLElement} status Says how it went.
 */
export async function copy(text, status) {
  try {
    await navigator.clipboard.writeText(text);
    status.textContent = "Copied.";
  } catch {
    status.textContent = "The browser refused; please copy it by hand.";
  }
}
