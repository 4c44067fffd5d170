// What a maker can do to a dex. Each action finds its rows when its turn comes, since an earlier one may have moved them.

import { Refusal } from "./ask.js";
import { saveFile } from "./files.js";
import { bytesOf, EMPTY_DEX, revised, sheetOf } from "./sheet.js";

/** @typedef {import("./sheet.js").Dex} Dex */
/** @typedef {import("./sheet.js").Member} Member */
/** @typedef {(dex: Dex) => Dex | Promise<Dex>} Action */
/** @typedef {"name" | "concept" | "types"} Column */

/** About ten times a sheet of a thousand creatures. */
const MOST_SHEET_BYTES = 2 << 20;

/**
 * @param {Member[]} members
 * @param {Column} column
 * @param {string} text
 */
function cellEdits(members, column, text) {
  return members.map(({ row }) => ({ set: { row, column, text } }));
}

/**
 * @param {string} key
 * @param {boolean} locks
 * @returns {(dex: Dex) => Dex}
 */
export function lockAction(key, locks) {
  return (dex) => {
    if (dex.locked.includes(key) === locks) return dex;
    return { ...dex, locked: locks ? [...dex.locked, key] : dex.locked.filter((other) => other !== key) };
  };
}

/**
 * @param {string} key
 * @param {Column} column
 * @param {string} text
 * @returns {(dex: Dex) => Promise<Dex>}
 */
export function writeAction(key, column, text) {
  return (dex) => revised(dex, { edits: cellEdits(dex.rows.filter((member) => member.key === key), column, text) });
}

/**
 * The same for what the maker typed. Such a name is not to be rolled away.
 * @param {string} key
 * @param {Column} column
 * @param {string} text
 * @returns {Action}
 */
export function typeAction(key, column, text) {
  const write = writeAction(key, column, text);
  return column === "name" ? async (dex) => lockAction(key, Boolean(text.trim()))(await write(dex)) : write;
}

/**
 * Has the unlocked names among the members that `isMeant` made again.
 * @param {(member: Member) => boolean} isMeant
 * @returns {Action}
 */
export function rollAction(isMeant) {
  return (dex) => {
    const unlocked = dex.rows.filter((member) => isMeant(member) && !dex.locked.includes(member.key));
    return revised(dex, { edits: cellEdits(unlocked, "name", "") });
  };
}

/**
 * @param {Member["line"]} line
 * @returns {Action}
 */
export function removeAction(line) {
  return (dex) => {
    const rows = dex.rows.filter((member) => member.line === line).map(({ row }) => row);
    return revised(dex, { edits: [{ remove: { rows } }] });
  };
}

/**
 * The file has no locks, so names get one if the maker chose them, or has them locked now.
 * @param {File} file
 * @returns {Action}
 */
export function openAction(file) {
  return async ({ longest, rows, locked }) => {
    if (file.size > MOST_SHEET_BYTES) throw new Refusal({ error: `${file.name} is over 2 MB, which is more than this page takes` });
    const sheet = sheetOf(new Uint8Array(await file.arrayBuffer()));
    const dex = await revised({ ...EMPTY_DEX, file: file.name, sheet, longest });
    if (!dex.rows.length) throw new Refusal({ error: `${file.name} has no rows` });
    const lockedNames = new Set(rows.filter(({ key }) => locked.includes(key)).map(({ name }) => name));
    return { ...dex, locked: dex.rows.filter((member) => member.is_chosen || lockedNames.has(member.name)).map(({ key }) => key) };
  };
}

/** @param {Dex} dex */
export function saveSheet(dex) {
  saveFile(dex.file, Uint8Array.from(bytesOf(dex.sheet)));
  return dex;
}

/**
 * The sheet notes the IDs that were exported, so that a later rename keeps them.
 * @param {Dex} dex
 */
export async function savePbs(dex) {
  const exported = await revised(dex, { pbs: "" });
  saveFile("pokemon_dex.txt", exported.pbs ?? "");
  return exported;
}
