// The Dex view: the controls around the table.

import { byId, find, sentence } from "../common/dom.js";
import { keep, recall } from "../common/storage.js";
import { site } from "./ask.js";
import { openAction, rollAction, savePbs, saveSheet, typeAction } from "./dex-actions.js";
import { showTable, unfinishedCell } from "./dex-table.js";
import { offerToOpen } from "./files.js";
import { EMPTY_DEX, revised, Workbench } from "./sheet.js";

const INVENTED_NAMES = 30;
/** A cell that was being typed in when the page closed, since by then there is no time to revise the sheet. */
const UNFINISHED_KEY = "pokecorpus unfinished cell";

export const workbench = new Workbench(showDex);

/** @param {import("./sheet.js").Dex} dex */
function summaryOf({ rows }) {
  if (!rows.length) return "Add a line, or open a sheet of your own ideas. A column named “concept” is enough.";
  const troubled = rows.filter(({ problems }) => problems.length).length;
  return `${rows.length} ${rows.length === 1 ? "creature" : "creatures"}${troubled ? `, ${troubled} with a problem` : ""}.`;
}

function showDex() {
  const { dex, past, pending, problem } = workbench;
  byId("dex").ariaBusy = String(pending > 0);
  byId("dex-busy").classList.toggle("on", pending > 0);
  if (pending) return;

  showTable(dex, (action) => workbench.change(action));
  byId("dex-status").textContent = summaryOf(dex);
  byId("dex-problem").textContent = sentence(problem);
  find("dex-length", HTMLSelectElement).value = String(dex.longest);
  byId("undo").ariaDisabled = String(!past.length);
  for (const id of ["roll-all", "save-dex", "save-pbs"]) find(id, HTMLButtonElement).disabled = !dex.rows.length;
}

/** @param {SubmitEvent} event */
async function addLine(event) {
  event.preventDefault();
  const concept = find("concept", HTMLInputElement);
  const line = { concept: concept.value, stages: Number(find("stages", HTMLSelectElement).value) };
  concept.value = "";
  await workbench.change((dex) => revised(dex, { edits: [{ add_line: line }] }));
  if (workbench.problem) concept.value ||= line.concept;
  else byId("dex").lastElementChild?.scrollIntoView({ block: "nearest" });
}

/** @param {KeyboardEvent} event */
function undoByKey(event) {
  const isUndo = (event.ctrlKey || event.metaKey) && !event.shiftKey && event.key.toLowerCase() === "z";
  // A text box has an undo of its own.
  if (isUndo && !byId("dex-view").hidden && !(event.target instanceof HTMLInputElement)) workbench.undo();
}

function finishCell() {
  /** @type {ReturnType<typeof unfinishedCell>} */
  const cell = recall(UNFINISHED_KEY);
  if (Array.isArray(cell)) workbench.change(typeAction(...cell)).then(() => keep(UNFINISHED_KEY, null));
  addEventListener("pagehide", () => unfinishedCell() && keep(UNFINISHED_KEY, unfinishedCell()));
}

export function startDex() {
  const length = find("dex-length", HTMLSelectElement);
  byId("types").append(...site.elements.map((name) => new Option(name)));
  byId("new-line").onsubmit = addLine;
  length.onchange = () => {
    const longest = Number(length.value);
    workbench.change((dex) => revised({ ...dex, longest }));
  };
  byId("invent").onclick = () => workbench.change((dex) => revised(dex, { count: dex.rows.length + INVENTED_NAMES }));
  byId("roll-all").onclick = () => workbench.change(rollAction(() => true));
  byId("undo").onclick = () => workbench.undo();
  byId("clear-dex").onclick = () => workbench.change(({ longest }) => ({ ...EMPTY_DEX, longest }), true);
  // These wait their turn, so that the file holds a cell that was edited just before.
  byId("save-dex").onclick = () => workbench.change(saveSheet);
  byId("save-pbs").onclick = () => workbench.change(savePbs);
  offerToOpen("open-dex", "dex-file", (file) => workbench.change(openAction(file), true));
  addEventListener("keydown", undoByKey);
  workbench.start();
  finishCell();
}
