// The dex being worked on: a CSV file that only the library reads and writes, the locks, and the way back.

import { freshSeed } from "../common/dom.js";
import { keep, recall, watch } from "../common/storage.js";
import { ask, asRefusal, Refusal } from "./ask.js";

/**
 * @typedef {object} Member
 * @property {number} row As a spreadsheet would number it.
 * @property {number | string} number
 * @property {string} name
 * @property {number | string} line
 * @property {number} stage
 * @property {string[]} types
 * @property {string} concept
 * @property {string[]} parts
 * @property {string[]} alternatives
 * @property {string[]} problems
 */

/**
 * What is stored. `sheet` has a character for each byte of the file, and `locked` has names.
 * @typedef {{ version: number, file: string, sheet: string, locked: string[], longest: number }} StoredDex
 */

/** @typedef {StoredDex & { rows: Member[] }} Dex */

const DEX_KEY = "pokecorpus dex";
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

/**
 * `dex` after `edits`, with every blank name filled.
 * @param {StoredDex} dex
 * @param {{ edits?: object[], count?: number, pbs?: string }} [changes] `count` is the number of names in all.
 * @returns {Promise<Dex & { pbs?: string }>}
 */
export async function revised(dex, { edits = [], count, pbs } = {}) {
  const order = { count, seed: freshSeed(), max_length: dex.longest };
  const reply = await ask("dex", { order, sheet: dex.sheet ? bytesOf(dex.sheet) : undefined, edits, pbs });
  return { ...dex, sheet: reply.rows.length ? sheetOf(reply.sheet) : "", rows: reply.rows, pbs: reply.pbs };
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
  const dex = { version, file, sheet, locked, longest, rows: [] };
  return sheet ? revised(dex) : dex;
}

/** @returns {StoredDex | null} */
export function storedDex() {
  return recall(DEX_KEY);
}

/** Makes changes one at a time, each to the result of the last. */
export class Workbench {
  dex = EMPTY_DEX;
  /** @type {Dex[]} */
  past = [];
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
      this.dex = this.past.pop() ?? this.dex;
      this.#store();
    });
  }

  /** @param {Dex} dex */
  #advance(dex) {
    const isSame = dex.sheet === this.dex.sheet && dex.locked.join() === this.dex.locked.join();
    if (!isSame) this.past = [...this.past, this.dex].slice(-UNDO_STEPS);
    this.dex = dex;
  }

  #store() {
    const { version, file, sheet, locked, longest } = this.dex;
    keep(DEX_KEY, { version, file, sheet, locked, longest });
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
