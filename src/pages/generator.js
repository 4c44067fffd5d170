// Asks the server for names whenever the form changes.

import { byId, copy, find, make, typeChips } from "./dom.js";
import { favourites, showFavourites, starButton } from "./favourites.js";

/** @typedef {{ name: string, parts: string[], line?: string, types?: string }} Named */

/** @type {{ models: string[], elements: string[] }} */
const choices = JSON.parse(byId("data").textContent ?? "");
const form = find("order", HTMLFormElement);
const model = find("model", HTMLSelectElement);
const temperature = find("temperature", HTMLInputElement);
const lines = find("lines", HTMLInputElement);
const problem = byId("problem");

const freshSeed = () => Math.floor(Math.random() * 2 ** 32);
let seed = freshSeed();
let pending = new AbortController();
/** @type {{ names: Named[], csv: string }} */
let shown = { names: [], csv: "" };

/**
 * @param {string} path
 * @param {unknown} body
 * @param {AbortSignal} [signal]
 */
function post(path, body, signal) {
  return fetch(path, { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body), signal });
}

function order() {
  const filled = [...new FormData(form)].map(([name, value]) => [name, String(value).trim()]).filter(([, text]) => text);
  const fields = filled.map(([name, text]) => [name, /length|temperature/.test(name) ? Math.abs(Number(text)) : text]);
  return { ...Object.fromEntries(fields), lines: lines.checked, seed };
}

/** @param {string} id */
function labelOf(id) {
  return document.getElementById(id)?.closest("label") ?? null;
}

/**
 * Puts `message` under the first of `fields`.
 * @param {string} message
 * @param {string[]} fields
 */
function explain(message, fields = []) {
  problem.textContent = message.charAt(0).toUpperCase() + message.slice(1);
  for (const control of form.querySelectorAll("input, select, textarea")) {
    control.ariaInvalid = fields.includes(control.id) ? "true" : null;
    if (control.ariaInvalid) control.setAttribute("aria-describedby", problem.id);
    else control.removeAttribute("aria-describedby");
  }
  const label = fields.map(labelOf).find(Boolean);
  const neighbour = label?.nextElementSibling;
  // Two narrow fields share a row, and the message goes under both.
  const isLeft = neighbour instanceof HTMLElement && neighbour.offsetTop === label?.offsetTop;
  (isLeft ? neighbour : label)?.after(problem);
  if (!label) form.append(problem);
  byId("names").classList.toggle("stale", Boolean(message));
}

/** @param {Named[]} names */
function showNames(names) {
  /** @type {Map<unknown, Named[]>} */
  const groups = new Map();
  for (const named of names) groups.set(named.line ?? named, [...(groups.get(named.line) ?? []), named]);
  const items = [...groups.values()].map((stages) => {
    const buttons = stages.flatMap(({ name }, index) => [...(index ? ["→"] : []), starButton(name)]);
    const parts = make("span", "parts soft", stages[0].parts.join(" + "));
    return make("li", "", ...buttons, parts, make("span", "kinds", ...typeChips(stages[0].types ?? "")));
  });
  byId("names").classList.toggle("lines", names.some((named) => named.line));
  byId("names").replaceChildren(...items);
}

async function regenerate() {
  pending.abort();
  pending = new AbortController();
  const { signal } = pending;
  model.disabled = Boolean(find("words", HTMLTextAreaElement).value.trim());
  try {
    const response = await post("/api/names", order(), signal);
    const reply = await response.json();
    if (!response.ok) return explain(reply.error, reply.fields);
    shown = reply;
    explain("");
    showNames(reply.names);
    const count = reply.is_short ? `Only ${reply.names.length} could be found.` : String(reply.names.length);
    const unknown = reply.unknown_words.length ? ` (used as typed: ${reply.unknown_words.join(", ")})` : "";
    byId("status").textContent = count + unknown;
  } catch {
    if (!signal.aborted) explain("The server does not answer. Is `pokecorpus serve` still running?");
  }
}

/**
 * @param {string} csv
 * @param {string} file
 */
function download(csv, file) {
  const link = make("a", "");
  // The byte-order mark tells a spreadsheet that this is UTF-8.
  link.href = URL.createObjectURL(new Blob(["\ufeff", csv], { type: "text/csv" }));
  link.download = file;
  link.click();
}

form.addEventListener("input", (event) => {
  if (event.target === temperature) {
    // Until it is moved, the slider sends nothing and each model uses its own best.
    temperature.name = "temperature";
    byId("heat").textContent = temperature.value;
  }
  regenerate();
});
form.addEventListener("submit", (event) => event.preventDefault());
byId("shuffle").onclick = () => {
  seed = freshSeed();
  regenerate();
};
byId("copy-names").onclick = () => copy(shown.names.map(({ name }) => name).join("\n"), byId("status"));
byId("copy-favourites").onclick = () => copy(favourites().join("\n"), byId("favourites-status"));
byId("download-names").onclick = () => download(shown.csv, "names.csv");
byId("download-favourites").onclick = async () => {
  const response = await post("/api/csv", favourites()).catch(() => null);
  if (response?.ok) download(await response.text(), "favourites.csv");
  else byId("favourites-status").textContent = "The server does not answer; use Copy instead.";
};

model.append(...choices.models.map((name) => new Option(name)));
byId("element").append(...choices.elements.map((name) => new Option(name)));
showFavourites();
regenerate();
