// Pokémon-style names, and names like those of any word list.

import { BaseGenerator, checked, source, toJson, wordList } from "./shared.js";
import load, * as compiled from "./wasm/full.js";

/** @typedef {import("./shared.js").Order} Order */
/** @typedef {import("./shared.js").Setup} Setup */
/** @typedef {import("./shared.js").Score} Score */

/**
 * What a dex should be like. `count` is the number of names in all: by default 150, or as many as `keep` has.
 * @typedef {Order & { stages?: number, keep?: string | Uint8Array, pbs?: string }} DexOrder `keep` is a CSV file to revise.
 *   `pbs` asks for an export to Pokémon Essentials, merged into that text, which may be empty.
 */

/**
 * @typedef {object} Member
 * @property {number | string} number
 * @property {string} name
 * @property {number | string} line
 * @property {number} stage
 * @property {string[]} types
 * @property {string | null} evolvesFrom
 * @property {string} concept
 * @property {string[]} parts
 * @property {string[]} alternatives
 * @property {string} method
 * @property {boolean} isChosen Whether the name is not simply the one that was offered.
 * @property {string[]} problems What would hurt the game.
 */

/** @typedef {{ rows: Member[], csv: Uint8Array, pbs: string | null, missing: number }} Dex */

await load(source(new URL("wasm/full_bg.wasm", import.meta.url)));

/** A model that is ready to make names: puns for the species and a Markov chain for `words`, unless `setup` says otherwise. */
export class Generator extends BaseGenerator {
  #compiled;

  /**
   * @param {Iterable<string> | null} [words]
   * @param {Setup} [setup]
   */
  constructor(words = null, setup = {}) {
    const json = toJson(checked(setup));
    const own = words === null ? compiled.Generator.species(json) : new compiled.Generator(wordList(words), json);
    super(own);
    this.#compiled = own;
  }

  /**
   * Evolution lines with types.
   * @param {DexOrder} [options]
   * @returns {Dex}
   */
  dex(options = {}) {
    const { stages, keep, pbs, ...order } = checked(options);
    const bytes = typeof keep === "string" ? new TextEncoder().encode(keep) : keep;
    /** @type {Omit<Dex, "rows" | "csv"> & { rows: (Member & { evolves_from: string | null, is_chosen: boolean })[], sheet: number[] }} */
    const { rows, sheet, ...rest } = JSON.parse(this.#compiled.dex(toJson({ order, stages, pbs, sheet: bytes && [...bytes] })));
    const members = rows.map(({ evolves_from, is_chosen, ...member }) => ({ ...member, evolvesFrom: evolves_from, isChosen: is_chosen }));
    return { rows: members, csv: Uint8Array.from(sheet), ...rest };
  }
}

/** @type {Map<string | undefined, Generator>} */
const ofSpecies = new Map();

/** @param {string} [model] */
function species(model) {
  const generator = ofSpecies.get(model) ?? new Generator(null, { model });
  ofSpecies.set(model, generator);
  return generator;
}

/**
 * New Pokémon-style names, best first.
 * @param {Order & { model?: string }} [options]
 */
export function generate(options = {}) {
  const { model, ...order } = checked(options);
  return species(model).generate(order);
}

/**
 * A dex of Pokémon-style evolution lines.
 * @param {DexOrder & { model?: string }} [options]
 */
export function dex(options = {}) {
  const { model, ...order } = checked(options);
  return species(model).dex(order);
}

/**
 * How much each name is like the species, and what would keep it out of a game.
 * @param {string | Iterable<string>} names
 */
export function score(names) {
  return species().score(names);
}

/**
 * The likeliest portmanteaus of two words, in that order and unfiltered.
 * @param {string} first
 * @param {string} second
 */
export function join(first, second, count = 5) {
  if (typeof first !== "string" || typeof second !== "string") throw new TypeError("give two words to join");
  if (!Number.isInteger(count) || count < 1 || count >= 2 ** 32) throw new RangeError("the count must be a whole number from 1");
  return compiled.join(first, second, count);
}
