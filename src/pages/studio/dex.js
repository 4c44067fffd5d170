// The Dex view: what its controls do, and the table.

import { byId, find, make, makeButton, sentence } from "../common/dom.js";
import { Refusal, site } from "./ask.js";
import { DexRow } from "./dex-row.js";
import { offerToOpen, saveFile } from "./files.js";
import { bytesOf, EMPTY_DEX, revised, sheetOf, Workbench } from "./sheet.js";

/** @typedef {import("./sheet.js").Member} Member */
/** @typedef {import("./sheet.js").Dex} Dex */

const INVENTED_NAMES = 30;
/** About ten times a sheet of a thousand creatures. */
const MOST_SHEET_BYTES = 2 << 20;

export const workbench = new Workbench(showDex);
/** @type {Map<number, DexRow>} */
let dexRows = new Map();
/** The rows of each line in the table, to tell when it must be laid out again. */
let dexLayout = "";

/**
 * @param {number} row
 * @param {"name" | "concept" | "types"} column
 * @param {string} text
 */
function setCell(row, column, text) {
  return { set: { row, column, text } };
}

/**
 * The edits that have the unlocked names among `rows` made again.
 * @param {Dex} dex
 * @param {number[]} rows
 */
function blanks(dex, rows) {
  const members = dex.rows.filter(({ row, name }) => rows.includes(row) && !dex.locked.includes(name));
  return members.map(({ row }) => setCell(row, "name", ""));
}

/** @param {(dex: Dex) => object[]} editsOf */
function editDex(editsOf) {
  return workbench.change((dex) => revised(dex, { edits: editsOf(dex) }));
}

/**
 * @param {Dex} dex
 * @param {number} row
 * @param {boolean} locks
 */
function withLock(dex, row, locks) {
  const own = dex.rows.find((member) => member.row === row)?.name;
  const others = dex.locked.filter((name) => name !== own && dex.rows.some((member) => member.name === name));
  return { ...dex, locked: locks && own ? [...others, own] : others };
}

/**
 * @param {Dex} dex
 * @param {number} row
 */
function isLocked(dex, row) {
  return dex.rows.some((member) => member.row === row && dex.locked.includes(member.name));
}

/**
 * @param {Dex} dex
 * @param {number} row
 * @param {string} name
 * @param {boolean} locks
 */
async function renamed(dex, row, name, locks) {
  return withLock(await revised(dex, { edits: [setCell(row, "name", name)] }), row, locks);
}

/** @type {import("./dex-row.js").RowActions} */
const ROW_ACTIONS = {
  describe: (row, concept) => editDex((dex) => [setCell(row, "concept", concept), ...blanks(dex, [row])]),
  retype: (row, types) => editDex(() => [setCell(row, "types", types)]),
  // A name that the maker typed is not to be rolled away.
  rename: (row, name) => workbench.change((dex) => renamed(dex, row, name, Boolean(name.trim()))),
  pick: (row, name) => workbench.change((dex) => renamed(dex, row, name, isLocked(dex, row))),
  toggleLock: (row) => workbench.change((dex) => withLock(dex, row, !isLocked(dex, row))),
  roll: (row) => editDex((dex) => blanks(dex, [row])),
};

/** @param {Member[]} members */
function lineBody(members) {
  const rows = members.map(({ row }) => row);
  const title = `Line ${members[0].line}`;
  const roll = makeButton("small roll-line", "Roll line", () => editDex((dex) => blanks(dex, rows)));
  const remove = makeButton("small remove-line", "Remove", async () => {
    remove.disabled = true;
    await editDex(() => [{ remove: { rows } }]);
    remove.disabled = false;
    if (!remove.isConnected) byId("undo").focus({ preventScroll: true });
  });
  roll.ariaLabel = `Roll ${title} again`;
  remove.ariaLabel = `Remove ${title}`;
  const head = make("th", "", make("div", "row", make("span", "soft", title), roll, remove));
  head.colSpan = 5;
  head.scope = "rowgroup";
  return make("tbody", "", make("tr", "line-head", head), ...rows.map((row) => dexRows.get(row)?.element ?? ""));
}

/** @param {Member[][]} lines */
function layOutDex(lines) {
  const layout = JSON.stringify(lines.map((members) => [members[0].line, ...members.map(({ row }) => row)]));
  if (layout === dexLayout) return;
  dexLayout = layout;
  dexRows = new Map(lines.flat().map(({ row }) => [row, new DexRow(row, ROW_ACTIONS)]));
  const table = find("dex", HTMLTableElement);
  for (const body of [...table.tBodies]) body.remove();
  table.append(...lines.map(lineBody));
}

/** @param {Dex} dex */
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

  layOutDex([...Map.groupBy(dex.rows, ({ line }) => line).values()]);
  for (const member of dex.rows) dexRows.get(member.row)?.show(member, dex.locked.includes(member.name));
  byId("dex").hidden = !dex.rows.length;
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
  await editDex(() => [{ add_line: line }]);
  if (workbench.problem) concept.value ||= line.concept;
  else byId("dex").lastElementChild?.scrollIntoView({ block: "nearest" });
}

/** @param {File} file */
function openSheet(file) {
  return workbench.change(async ({ longest }) => {
    if (file.size > MOST_SHEET_BYTES) throw new Refusal({ error: `${file.name} is over 2 MB, which is more than this page takes` });
    const sheet = sheetOf(new Uint8Array(await file.arrayBuffer()));
    const dex = await revised({ ...EMPTY_DEX, file: file.name, sheet, longest });
    if (!dex.rows.length) throw new Refusal({ error: `${file.name} has no rows` });
    const isMakersOwn = (/** @type {Member} */ { name, parts, alternatives }) => name && !parts.length && !alternatives.length;
    return { ...dex, locked: dex.rows.filter(isMakersOwn).map(({ name }) => name) };
  }, true);
}

/** @param {Dex} dex */
function saveSheet(dex) {
  saveFile(dex.file, Uint8Array.from(bytesOf(dex.sheet)));
  return dex;
}

/**
 * The sheet notes the IDs that were exported, so that a later rename keeps them.
 * @param {Dex} dex
 */
async function savePbs(dex) {
  const exported = await revised(dex, { pbs: "" });
  saveFile("pokemon_dex.txt", exported.pbs ?? "");
  return exported;
}

/** @param {KeyboardEvent} event */
function undoByKey(event) {
  const isUndo = (event.ctrlKey || event.metaKey) && !event.shiftKey && event.key.toLowerCase() === "z";
  // A text box has an undo of its own.
  if (isUndo && !byId("dex-view").hidden && !(event.target instanceof HTMLInputElement)) workbench.undo();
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
  byId("roll-all").onclick = () => editDex((dex) => blanks(dex, dex.rows.map(({ row }) => row)));
  byId("undo").onclick = () => workbench.undo();
  byId("clear-dex").onclick = () => workbench.change(({ longest }) => ({ ...EMPTY_DEX, longest }), true);
  // These wait their turn, so that the file holds a cell that was edited just before.
  byId("save-dex").onclick = () => workbench.change(saveSheet);
  byId("save-pbs").onclick = () => workbench.change(savePbs);
  offerToOpen("open-dex", "dex-file", openSheet);
  addEventListener("keydown", undoByKey);
  workbench.start();
}
