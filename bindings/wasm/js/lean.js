// Names like those of your own word list, with no Pokémon data.

import { BaseGenerator, checked, source, toJson, wordList } from "./shared.js";
import load, * as compiled from "./wasm/lean.js";

/** @typedef {import("./shared.js").Order} Order */
/** @typedef {import("./shared.js").Setup} Setup */
/** @typedef {import("./shared.js").Score} Score */

await load(source(new URL("wasm/lean_bg.wasm", import.meta.url)));

/** A model of a word list: a Markov chain, unless `setup` says otherwise. */
export class Generator extends BaseGenerator {
  /**
   * @param {Iterable<string>} words
   * @param {Setup} [setup]
   */
  constructor(words, setup = {}) {
    super(new compiled.Generator(wordList(words), toJson(checked(setup))));
  }
}
