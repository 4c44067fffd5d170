// Starred names, kept in the browser.

import { byId, find, keep, make, recall } from "./dom.js";

const FAVOURITES_KEY = "pokecorpus favourites";

/** @type {string[]} */
let starred = [];

/** Read afresh each time, since another tab may have starred more. */
export function favourites() {
  const kept = recall(FAVOURITES_KEY);
  if (Array.isArray(kept)) starred = kept.filter((name) => typeof name === "string");
  return starred;
}

/** @param {string} name */
export function starButton(name) {
  const button = make("button", "name", name);
  button.type = "button";
  button.dir = "auto";
  button.ariaPressed = String(starred.includes(name));
  button.onclick = () => {
    const others = favourites().filter((other) => other !== name);
    starred = others.length < starred.length ? others : [...others, name];
    keep(FAVOURITES_KEY, starred);
    showFavourites();
    if (!button.isConnected) byId("favourites-title").focus();
  };
  return button;
}

export function showFavourites() {
  byId("favourites").replaceChildren(...favourites().map((name) => make("li", "", starButton(name))));
  byId("favourites-status").textContent = starred.length ? String(starred.length) : "Star a name to keep it here.";
  for (const id of ["copy-favourites", "download-favourites"]) find(id, HTMLButtonElement).disabled = !starred.length;
  for (const button of byId("names").querySelectorAll("button")) {
    button.ariaPressed = String(starred.includes(button.textContent ?? ""));
  }
}
