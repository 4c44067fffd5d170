// The controls of the Ideas view: the settings that they show, the order that those make, and its faults.

import { byId, find, freshSeed, sentence } from "../common/dom.js";
import { keep, recall, watch } from "../common/storage.js";
import { Refusal, site } from "./ask.js";

const SETTINGS_KEY = "pokecorpus settings";
const MOST_LETTERS = 30;
/** Where the slider rests while each model uses its own best temperature. */
const RESTING_TEMPERATURE = "0.5";
const TEXT_CONTROLS = /** @type {const} */ (["theme", "element", "model", "starts_with", "ends_with", "min_length", "max_length", "words"]);

/** As the user typed them. */
const USUAL_SETTINGS = {
  theme: "",
  element: "",
  model: "",
  starts_with: "",
  ends_with: "",
  min_length: "",
  max_length: "",
  words: "",
  temperature: "",
  part: "",
  lines: false,
  seed: freshSeed(),
};

export let settings = USUAL_SETTINGS;
let followSettings = () => {};

/** @param {string} name */
function control(name) {
  return /** @type {HTMLInputElement} */ (byId(name.replace("_", "-")));
}

/** @param {Record<string, unknown> | null} changes Whatever is no setting is passed over. */
function adopt(changes) {
  const entries = Object.entries(settings).map(([name, value]) => [name, typeof changes?.[name] === typeof value ? changes?.[name] : value]);
  settings = Object.fromEntries(entries);
  if (!site.models.includes(settings.model)) settings.model = site.models[0];
  showSettings();
  followSettings();
}

/** @param {Partial<typeof settings>} changes */
export function changeSettings(changes) {
  adopt(changes);
  keep(SETTINGS_KEY, settings);
}

function showSettings() {
  for (const name of TEXT_CONTROLS) {
    // Writing the same text would move the caret.
    if (control(name).value !== settings[name]) control(name).value = settings[name];
  }
  control("lines").checked = settings.lines;
  control("model").disabled = Boolean(settings.words.trim());
  control("temperature").value = settings.temperature || RESTING_TEMPERATURE;
  control("temperature").ariaValueText = byId("heat").textContent = settings.temperature || "auto";
  byId("auto").ariaDisabled = String(!settings.temperature);
  byId("from-part").hidden = !settings.part;
  byId("part").textContent = settings.part;

  // Folded options still apply, so the fold says how many there are.
  const { element, starts_with, ends_with, min_length, max_length, words, temperature, lines, model } = settings;
  const inUse = [element, starts_with, ends_with, min_length, max_length, words, temperature, lines, model !== site.models[0]];
  const count = inUse.filter(Boolean).length;
  byId("options-in-use").textContent = count ? `(${count} in use)` : "";
}

/**
 * @param {"min_length" | "max_length"} name
 * @param {string} label
 */
function lengthSetting(name, label) {
  const text = settings[name].trim();
  if (!text) return undefined;
  if (/^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= MOST_LETTERS) return Number(text);
  throw new Refusal({ error: `${label} must be a whole number from 1 to ${MOST_LETTERS}`, fields: [control(name).id] });
}

/** What the settings ask for; throws a Refusal. */
export function currentOrder() {
  const texts = [...TEXT_CONTROLS, /** @type {const} */ ("part")].map((name) => [name, settings[name].trim() || undefined]);
  return {
    ...Object.fromEntries(texts),
    min_length: lengthSetting("min_length", "Min length"),
    max_length: lengthSetting("max_length", "Max length"),
    temperature: settings.temperature ? Number(settings.temperature) : undefined,
    lines: settings.lines,
    seed: settings.seed,
  };
}

/**
 * Puts `message` under the first of `fields`, and unfolds that.
 * @param {string} message
 * @param {string[]} fields
 */
export function explain(message, fields = []) {
  const problem = byId("problem");
  problem.textContent = sentence(message);
  for (const field of byId("order").querySelectorAll("input, select, textarea")) {
    field.ariaInvalid = fields.includes(field.id) ? "true" : null;
    if (field.ariaInvalid) field.setAttribute("aria-describedby", problem.id);
    else field.removeAttribute("aria-describedby");
  }
  const cell = fields.map((id) => document.getElementById(id)?.closest(".fields > *")).find(Boolean);
  if (!(cell instanceof HTMLElement)) return byId("theme").after(problem);
  find("options", HTMLDetailsElement).open = true;
  // Narrow fields share a row, and the message goes under all of them.
  byId("theme").after(problem);
  const cells = /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".fields > *"));
  [...cells].findLast((other) => other.offsetTop === cell.offsetTop)?.after(problem);
}

/** @param {() => void} follow Called now, and after each change. */
export function startForm(follow) {
  byId("model").append(...site.models.map((name) => new Option(name)));
  byId("element").append(...site.elements.map((name) => new Option(name)));
  for (const name of TEXT_CONTROLS) {
    // These change what there is to take a part from.
    const part = ["theme", "model", "words"].includes(name) ? "" : undefined;
    control(name).oninput = () => changeSettings({ [name]: control(name).value, part });
  }
  control("lines").oninput = () => changeSettings({ lines: control("lines").checked, part: "" });
  control("temperature").oninput = () => changeSettings({ temperature: control("temperature").value });
  byId("auto").onclick = () => changeSettings({ temperature: "" });
  byId("order").onsubmit = (event) => event.preventDefault();

  followSettings = follow;
  watch(SETTINGS_KEY, () => adopt(recall(SETTINGS_KEY)));
  changeSettings(recall(SETTINGS_KEY));
}
