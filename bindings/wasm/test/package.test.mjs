// Run in a folder where the packed package is installed, with the path of the command in POKECORPUS.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import test from "node:test";
import { gzipSync } from "node:zlib";

import { dex, generate, Generator, join, score } from "pokecorpus";
import * as lean from "pokecorpus/lean";

const WORDS = ["Aelindra", "Caladwen", "Erevan", "Lorindel", "Sylvara", "Thalion", "Valandil", "Éowendë", "Мирандель"];

function lines(program, ...options) {
  return execFileSync(program, options, { encoding: "utf8", stdio: ["ignore", "pipe", "ignore"] }).trim().split("\n");
}

const command = (...options) => lines(process.env.POKECORPUS, ...options);
const packed = (file) => readFileSync(`node_modules/pokecorpus/dist/${file}`);

test("a seed gives the names of the command", () => {
  assert.deepEqual(generate({ model: "markov", count: 500, seed: 1 }), command("generate", "--model=markov", "-n500", "--seed=1"));
  assert.deepEqual(generate({ model: "markov", seed: 2n ** 64n - 1n }), command("generate", "--model=markov", `--seed=${2n ** 64n - 1n}`));
  assert.deepEqual(generate({ theme: "fire fox", count: 20, seed: 1 }), command("generate", "--theme=fire fox", "-n20", "--seed=1"));
  assert.deepEqual(join("breakfast", "lunch"), command("join", "breakfast", "lunch"));
  writeFileSync("words.txt", WORDS.join("\n"));
  const expected = command("generate", "--corpus=words.txt", "--seed=7", "--ends-with=el");
  for (const Kind of [Generator, lean.Generator]) assert.deepEqual(new Kind(WORDS).generate({ seed: 7, endsWith: "el" }), expected);
});

test("unseeded names differ from launch to launch", () => {
  const launch = () => lines(process.execPath, "--input-type=module", "-e", "import { generate } from 'pokecorpus'; console.log(generate())");
  assert.notDeepEqual(launch(), launch());
});

test("puns come with their parts, and an iterator never repeats", () => {
  const puns = new Generator().generateWithParts({ theme: "electric sheep" });
  assert.ok(puns.length === 10 && puns.every(({ parts }) => parts.length === 2));
  const names = new lean.Generator(WORDS).names();
  assert.equal(new Set(Array.from({ length: 300 }, () => names.next().value)).size, 300);
});

test("a dex keeps the maker's cells, and exports", () => {
  const { rows, csv, pbs } = dex({ keep: "concept;notes\nelectric sheep;mine\n", stages: 2, pbs: "" });
  assert.equal(rows[1].evolvesFrom, rows[0].name);
  assert.match(new TextDecoder().decode(csv), /\nelectric sheep;mine;/);
  assert.ok(pbs.includes(`Name = ${rows[1].name}`));
});

test("a score has the problems of a name", () => {
  assert.deepEqual(score(["Charmandor", "Table"]).map(({ problems }) => problems[0]), ["too-close", "plain-word"]);
});

test("bad input throws in the caller's own words, and harms no later call", () => {
  assert.throws(() => generate({ startsWith: "abcdef", maxLength: 4 }), /`startsWith`.*`maxLength`/);
  assert.throws(() => generate({ count: NaN }), RangeError);
  assert.throws(() => generate({ colour: "red" }), /colour/);
  assert.throws(() => new lean.Generator([]), /no names/);
  assert.throws(() => generate(3), TypeError);
  assert.throws(() => generate({ seed: 0.5 }), /^Error: seed: /);
  assert.throws(() => generate({ count: 2 ** 32, raw: true }), /`count`/);
  assert.throws(() => join("a", "b", null), RangeError);
  assert.equal(generate({ case: null, matches: /^a/ }).length, 10);
});

test("the entry points are small, and the lean one holds no Pokémon", (context) => {
  const gzipped = (...files) => files.reduce((sum, file) => sum + gzipSync(packed(file)).length, 0);
  const fullBytes = gzipped("index.js", "shared.js", "wasm/full.js", "wasm/full_bg.wasm");
  const leanBytes = gzipped("lean.js", "shared.js", "wasm/lean.js", "wasm/lean_bg.wasm");
  context.diagnostic(`${fullBytes} and ${leanBytes} bytes`);
  assert.ok(fullBytes <= 5_000_000 && leanBytes <= 700_000);
  const text = packed("wasm/lean_bg.wasm").toString("latin1").toLowerCase();
  assert.deepEqual(command("clean").filter((name) => name.length > 5 && text.includes(name)), []);
});
