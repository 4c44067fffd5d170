// Compiles only if the package's types are found, and say what they should.

import { dex, generate, Generator, score } from "pokecorpus";
import * as lean from "pokecorpus/lean";

export const names: string[] = generate({ count: 3, theme: "fire fox", seed: 1n });
export const parent: string | null = dex({ count: 3 }).rows[1].evolvesFrom;
export const percentile: number = score("Voltabbit")[0].percentile;
export const parts: string[] = new Generator().generateWithParts()[0].parts;
export const unique: Iterable<string> = new lean.Generator(["Thalion"], { order: 2 }).names({ maxLength: 8 });
// @ts-expect-error A count is a number.
generate({ count: "3" });
