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
const namegen = new MarkovGenerator(words, 3, 0, false);
const peers = {
  foswig: timed(() => Array.from({ length: NAMES }, () => foswig.generate({}))),
  "markov-namegen": timed(() => Array.from({ length: NAMES }, () => namegen.generate())),
};
const fastest = Math.min(...Object.values(peers));
let theirs = `unfiltered: ${Object.entries(peers).map(([name, time]) => `${name} ${shown(time)}`).join(", ")}`;
for (const [entry, generator] of Object.entries({ Node: new Generator(words), "Node, lean": new lean.Generator(words) })) {
  for (const raw of [true, false]) {
    const own = timed(() => generator.generate({ count: NAMES, raw }));
    row(`${entry}: 100,000 ${raw ? "raw" : "usable"} names`, shown(own), theirs, (fastest / own).toFixed(1));
    theirs = "the same";
  }
}
