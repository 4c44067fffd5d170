// The Ideas view: names that follow the form.

import { byId, copy, freshSeed, make, makeButton, sentence, typeChips } from "../common/dom.js";
import { ask, asRefusal } from "./ask.js";
import { markStars, nameCell, starButton } from "./favourites.js";
import { BYTE_ORDER_MARK, saveFile } from "./files.js";
import { changeSettings, currentOrder, explain, settings, startForm } from "./form.js";

/** @typedef {{ name: string, parts: string[], line?: string, types?: string }} Named */
/** @typedef {{ names: Named[], csv: string, shortfall: { error: string, fields: string[] } | null, unknown_words: string[], notes: string[] }} Ideas */

/** A keystroke gets a few names at once, and the rest when the typing pauses. Lines would change if more were added. */
const FIRST_NAMES = 10;
const ALL_NAMES = 30;
const PAUSE_MS = 250;

/** @type {Ideas | null} */
let shownIdeas = null;
/** How many names are wanted next, if any. One question is out at a time, and only the newest waits. */
let wantedNames = 0;
let isAsking = false;
let pauseTimer = 0;

/** @param {string} part */
function moreFrom(part) {
  changeSettings({ part, lines: false });
  byId("names-title").focus();
}

/** @param {Named} named */
function nameWithParts({ name, parts }) {
  const buttons = parts.map((part) => {
    const button = makeButton("part", part, () => moreFrom(part));
    button.ariaLabel = `More from ${part}`;
    return button;
  });
  const words = buttons.flatMap((button, index) => (index ? ["+", button] : [button]));
  return make("div", "", starButton(name), make("span", "parts", ...words));
}

/** @param {Named[]} stages */
function lineItem(stages) {
  const names = stages.flatMap((named, index) => [...(index ? ["→"] : []), nameWithParts(named)]);
  return make("li", "", ...names, make("span", "kinds", ...typeChips(stages[0].types ?? "")));
}

/** @param {Named[]} names */
function showNames(names) {
  const list = byId("names");
  const hasLines = names.some((named) => named.line);
  list.classList.toggle("lines", hasLines);
  if (hasLines) {
    list.replaceChildren(...[...Map.groupBy(names, (named) => named.line).values()].map(lineItem));
    return;
  }
  // Names that are there already stay, so that a click or the focus on one is not lost.
  const before = shownIdeas?.names ?? [];
  const isSequel = before.every((named, index) => !named.line && named.name === names[index]?.name);
  if (!isSequel) list.replaceChildren();
  list.append(...names.slice(list.children.length).map((named) => nameCell(named.name, nameWithParts(named))));
}

/** @param {Ideas} ideas */
function showIdeas(ideas) {
  showNames(ideas.names);
  shownIdeas = ideas;
  markStars();
  explain(ideas.shortfall?.error ?? "", ideas.shortfall?.fields);
  const unknown = ideas.unknown_words.length ? `Used as typed, with no related words: ${ideas.unknown_words.join(", ")}.` : "";
  byId("status").textContent = unknown;
  byId("words-read").textContent = ideas.notes.map(sentence).join(" ");
}

/** @param {import("./ask.js").Refusal} refusal */
function showRefusal({ message, fields }) {
  shownIdeas = null;
  explain(message, fields);
  byId("names").replaceChildren();
  byId("words-read").textContent = "";
  byId("status").textContent = "No names; see the message above.";
}

/** @param {boolean} isBusy */
function showAsking(isBusy) {
  isAsking = isBusy;
  byId("names").ariaBusy = String(isBusy);
  byId("busy").classList.toggle("on", isBusy);
}

/** @param {number} count */
async function wantNames(count) {
  wantedNames = count;
  if (isAsking) return;
  showAsking(true);
  while (wantedNames) {
    const asked = wantedNames;
    wantedNames = 0;
    try {
      showIdeas(await ask("names", { ...currentOrder(), count: asked }));
    } catch (error) {
      showRefusal(asRefusal(error));
    }
  }
  showAsking(false);
}

function refreshIdeas() {
  clearTimeout(pauseTimer);
  if (!settings.lines) pauseTimer = setTimeout(() => wantNames(ALL_NAMES), PAUSE_MS);
  wantNames(settings.lines ? ALL_NAMES : FIRST_NAMES);
}

export function startIdeas() {
  byId("shuffle").onclick = () => changeSettings({ seed: freshSeed() });
  byId("any-part").onclick = () => moreFrom("");
  byId("copy-names").onclick = () => shownIdeas && copy(shownIdeas.names.map(({ name }) => name).join("\n"), byId("status"));
  byId("download-names").onclick = () => shownIdeas && saveFile("names.csv", BYTE_ORDER_MARK, shownIdeas.csv);
  startForm(refreshIdeas);
}
