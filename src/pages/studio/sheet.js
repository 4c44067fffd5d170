// The dex being worked on: a CSV file that only the library reads and writes, the locks, and the way back.

import { freshSeed } from "../common/dom.js";
import { keep, recall, watch } from "../common/storage.js";
import { ask, asRefusal, Refusal } from "./ask.js";

/**
 * @typedef {object} Member
 * @property {string} key Stays the same when rows above it are removed.
 * @property {number} row As a spreadsheet would number it.
 * @property {number | string} number
 * @property {string} name
 * @property {number | string} line
 * @property {number} stage
 * @property {string[]} types
 * @property {string} concept
 * @property {string[]} parts
 * @property {string[]} alternatives
 * @property {boolean} is_chosen
 * @property {string[]} problems
 */

/**
 * What is stored. `sheet` has a character for each byte of the file, and `locked` has the keys of members.
 * @typedef {{ version: number, file: string, sheet: string, locked: string[], longest: number }} StoredDex
 */

/** @typedef {StoredDex & { rows: Member[] }} Dex */

const DEX_KEY = "pokecorpus dex";
/** The step before, so that even a reload leaves a way back. */
const FORMER_DEX_KEY = "pokecorpus dex before";
const DEX_VERSION = 1;
const UNDO_STEPS = 100;

/** @type {Dex} */
export const EMPTY_DEX = { version: DEX_VERSION, file: "dex.csv", sheet: "", locked: [], longest: 12, rows: [] };

/** @param {string} sheet */
export function bytesOf(sheet) {
  return Array.from(sheet, (letter) => letter.charCodeAt(0));
}

/** @param {Iterable<number>} bytes */
export function sheetOf(bytes) {
  return Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
}

/** @param {Member[]} rows */
function withKeys(rows) {
  /** @type {Map<string, number>} A maker may have given one number twice. */
  const uses = new Map();
  return rows.map((member) => {
    const place = `${member.line} ${member.number}`;
    uses.set(place, (uses.get(place) ?? 0) + 1);
    return { ...member, key: `${place} ${uses.get(place)}` };
  });
}

/**
 * @param {StoredDex} dex
 * @returns {StoredDex}
 */
function storable({ version, file, sheet, locked, longest }) {
  return { version, file, sheet, locked, longest };
}

/**
 * `dex` after `edits`, with every blank name filled.
 * @param {StoredDex} dex
 * @param {{ edits?: object[], count?: number, pbs?: string }} [changes] `count` is the number of names in all.
 * @returns {Promise<Dex & { pbs?: string }>}
 */
export async function revised(dex, { edits = [], count, pbs } = {}) {
  if (!dex.sheet && !edits.length && !count) return { ...dex, rows: [] };
  const order = { count, seed: freshSeed(), max_length: dex.longest };
  const reply = await ask("dex", { order, sheet: dex.sheet ? bytesOf(dex.sheet) : undefined, edits, pbs });
  const rows = withKeys(reply.rows);
  const locked = rows.map(({ key }) => key).filter((key) => dex.locked.includes(key));
  return { ...dex, sheet: rows.length ? sheetOf(reply.sheet) : "", rows, locked, pbs: reply.pbs };
}

/**
 * The dex of what a browser or a backup held; throws a Refusal.
 * @param {any} stored
 * @returns {Promise<Dex>}
 */
export async function reopened(stored) {
  const { version, file, sheet, locked, longest } = stored ?? EMPTY_DEX;
  if (version !== DEX_VERSION || typeof sheet !== "string" || !Array.isArray(locked)) {
    throw new Refusal({ error: "the stored dex is damaged, or from a later release" });
  }
  return revised({ version, file, sheet, locked, longest });
}

/** @returns {StoredDex | null} */
export function storedDex() {
  return recall(DEX_KEY);
}

/** Makes changes one at a time, each to the result of the last. */
export class Workbench {
  dex = EMPTY_DEX;
  /** @type {StoredDex[]} */
  past = [recall(FORMER_DEX_KEY)].filter(Boolean);
  /** How many changes are waiting or under way. */
  pending = 0;
  problem = "";
  /** Whether `dex` is what is stored. Until then a change would overwrite work that could not be opened. */
  #isInStep = false;
  #queue = Promise.resolve();

  /** @param {() => void} show Called whenever any of the above changes. */
  constructor(show) {
    this.show = show;
  }

  start() {
    const follow = () => {
      this.#isInStep = false;
      this.#enqueue(() => this.#catchUp());
    };
    watch(DEX_KEY, follow);
    follow();
  }

  /**
   * @param {(dex: Dex) => Dex | Promise<Dex>} make
   * @param {boolean} [isReplacement] Whether it makes no use of the dex that it is given.
   */
  change(make, isReplacement = false) {
    return this.#enqueue(async () => {
      if (!isReplacement) await this.#catchUp();
      this.#advance(await make(this.dex));
      this.#store();
    });
  }

  undo() {
    return this.#enqueue(async () => {
      await this.#catchUp();
      if (this.past.length) this.dex = await reopened(this.past.pop());
      this.#store();
    });
  }

  /** @param {Dex} dex */
  #advance(dex) {
    const isSame = JSON.stringify(storable(dex)) === JSON.stringify(storable(this.dex));
    if (!isSame) this.past = [...this.past, storable(this.dex)].slice(-UNDO_STEPS);
    this.dex = dex;
  }

  #store() {
    keep(DEX_KEY, storable(this.dex));
    keep(FORMER_DEX_KEY, this.past.at(-1) ?? null);
    this.#isInStep = true;
  }

  async #catchUp() {
    if (this.#isInStep) return;
    const stored = storedDex();
    const dex = await reopened(stored);
    // Opening the page is no step to undo, but a change in another tab is.
    if (this.dex === EMPTY_DEX) this.dex = dex;
    else this.#advance(dex);
    // Another tab may have made one more change meanwhile.
    this.#isInStep = JSON.stringify(stored) === JSON.stringify(storedDex());
  }

  /** @param {() => Promise<void>} work */
  #enqueue(work) {
    this.pending += 1;
    this.show();
    const run = async () => {
      try {
        await work();
        this.problem = "";
      } catch (error) {
        this.problem = asRefusal(error).message;
      } finally {
        this.pending -= 1;
        this.show();
      }
    };
    return (this.#queue = this.#queue.then(run, run));
  }
}
