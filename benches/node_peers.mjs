// Times the npm package beside the other Markov name generators, and prints rows of a table: `node node_peers.mjs LIST`.

import { readFileSync } from "node:fs";

import { Generator as MarkovGenerator } from "@ksilvennoinen/markov-namegen";
// @ts-expect-error Its package does not export its types.
import Foswig from "foswig";
import { dex, generate, Generator } from "pokecorpus";
import * as lean from "pokecorpus/lean";

const NAMES = 100_000;
const THEMES = ["fire fox", "ice owl", "a leafcutter ant with a parasol", "ghost lantern", "a grumpy tortoise who bakes bread"];
const words = readFileSync(process.argv[2], "utf8").trim().split("\n");

/**
 * The median, in milliseconds.
 * @param {(run: number) => unknown} work
 */
function timed(work, runs = 5) {
  const times = Array.from({ length: runs }, (_, run) => {
    const start = performance.now();
    work(run);
    return performance.now() - start;
  });
  return times.sort((one, other) => one - other)[runs >> 1];
}

/** @param {number} time */
const shown = (time) => `${time.toPrecision(time < 1000 ? 3 : 4)} ms`;

/** @param {...string} cells */
const row = (...cells) => console.log(`| ${cells.join(" | ")} |`);

row("Node: the first 20 themed puns after loading", shown(timed(() => generate({ theme: "electric sheep", count: 20 }), 1)), "", "");
row("Node: 20 themed puns", shown(timed((run) => generate({ theme: THEMES[run % THEMES.length], count: 20 }), 25)), "", "");
row("Node: a dex of 150", shown(timed(() => dex(), 3)), "", "");

const foswig = new Foswig(3, words);
// It empties the array that it is given.
const namegen = new MarkovGenerator([...words], 3, 0, false);
const known = new Set(words);

/**
 * Draws with only the cheapest of our filters: distinct, new, and as long as some species.
 * @param {() => string} draw
 */
function usable(draw) {
  const found = new Set();
  while (found.size < NAMES) {
    const name = draw();
    if (name.length >= 3 && name.length <= 12 && !known.has(name)) found.add(name);
  }
}

/** @param {() => string} draw */
const unfiltered = (draw) => Array.from({ length: NAMES }, draw);

const peers = { foswig: () => foswig.generate({}), "markov-namegen": () => namegen.generate().replaceAll("#", "") };
const entries = { Node: new Generator(words), "Node, lean": new lean.Generator(words) };
for (const raw of [false, true]) {
  const times = Object.entries(peers).map(([name, draw]) => ({ name, time: timed(() => (raw ? unfiltered : usable)(draw), 3) }));
  const [fastest] = times.sort((one, other) => one.time - other.time);
  for (const [entry, generator] of Object.entries(entries)) {
    const own = timed(() => generator.generate({ count: NAMES, raw }));
    const theirs = `${fastest.name}: ${shown(fastest.time)}`;
    row(`${entry}: 100,000 ${raw ? "raw" : "usable"} names`, shown(own), theirs, (fastest.time / own).toFixed(1));
  }
}
