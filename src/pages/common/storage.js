// What the pages keep in the browser, as JSON.

import { byId } from "./dom.js";

/** What the browser would not take, so that the page still works until it is closed. */
const unsaved = new Map();

function sayStorageIsRefused() {
  byId("storage-notice").textContent = "This browser refuses to store anything more, so your work will be gone when the page closes.";
}

/**
 * What was kept under `key`, or null.
 * @param {string} key
 * @returns {any}
 */
export function recall(key) {
  try {
    return JSON.parse(unsaved.get(key) ?? localStorage.getItem(key) ?? "null");
  } catch (error) {
    if (!(error instanceof SyntaxError)) sayStorageIsRefused();
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 */
export function keep(key, value) {
  const text = JSON.stringify(value);
  try {
    localStorage.setItem(key, text);
    unsaved.delete(key);
  } catch {
    unsaved.set(key, text);
    sayStorageIsRefused();
  }
}

/**
 * Calls `follow` when another tab changes what is kept under `key`.
 * @param {string} key
 * @param {() => void} follow
 */
export function watch(key, follow) {
  addEventListener("storage", (event) => event.key === key && follow());
}
