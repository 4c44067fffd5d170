// Starred names, kept in the browser.

import { byId, copy, find, make, makeButton, sentence } from "../common/dom.js";
import { keep, recall, watch } from "../common/storage.js";
import { ask, asRefusal } from "./ask.js";
import { BYTE_ORDER_MARK, saveFile } from "./files.js";

const FAVOURITES_KEY = "pokecorpus favourites";
/** The most letters that fit one cell of a list of names. */
const CELL_LETTERS = 13;

/** @type {{ name: string, index: number }[]} The names that lost their star, and where each stood. */
const unstarred = [];

/**
 * Read afresh each time, since another tab may have starred more.
 * @returns {string[]}
 */
export function favourites() {
  const kept = recall(FAVOURITES_KEY);
  return Array.isArray(kept) ? kept.filter((name) => typeof name === "string") : [];
}

/** @param {string[]} names */
export function setFavourites(names) {
  keep(FAVOURITES_KEY, [...new Set(names)]);
  showFavourites();
}

/** @param {string} name */
function toggleStar(name) {
  const names = favourites();
  const index = names.indexOf(name);
  if (index >= 0) unstarred.push({ name, index });
  setFavourites(index >= 0 ? names.toSpliced(index, 1) : [...names, name]);
}

function restar() {
  const last = unstarred.pop();
  if (last) setFavourites(favourites().toSpliced(last.index, 0, last.name));
  if (!unstarred.length) byId("favourites-title").focus();
}

/** @param {string} name */
export function starButton(name) {
  const button = makeButton("name", name, () => {
    toggleStar(name);
    if (!button.isConnected) byId("restar").focus({ preventScroll: true });
  });
  return button;
}

/**
 * An item for a list of names.
 * @param {string} name
 * @param {Node} content
 */
export function nameCell(name, content) {
  return make("li", name.length > CELL_LETTERS ? "long" : "", content);
}

export function markStars() {
  const starred = new Set(favourites());
  for (const button of document.querySelectorAll(".name")) button.ariaPressed = String(starred.has(button.textContent ?? ""));
}

function showFavourites() {
  const names = favourites();
  const removed = unstarred.at(-1);
  byId("favourites").replaceChildren(...names.map((name) => nameCell(name, starButton(name))));
  const count = names.length ? `${names.length} kept.` : "Star a name to keep it here.";
  byId("favourites-status").textContent = removed ? `${count} Removed ${removed.name}.` : count;
  byId("restar").hidden = !removed;
  for (const id of ["copy-favourites", "download-favourites"]) find(id, HTMLButtonElement).disabled = !names.length;
  markStars();
}

async function saveFavourites() {
  try {
    saveFile("favourites.csv", BYTE_ORDER_MARK, await ask("csv", favourites()));
  } catch (error) {
    byId("favourites-status").textContent = sentence(asRefusal(error).message);
  }
}

export function startFavourites() {
  byId("copy-favourites").onclick = () => copy(favourites().join("\n"), byId("favourites-status"));
  byId("download-favourites").onclick = saveFavourites;
  byId("restar").onclick = restar;
  watch(FAVOURITES_KEY, showFavourites);
  showFavourites();
}
