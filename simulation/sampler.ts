// Seeded distributions, from which scenarios draw their parameters.
import { type Random, createSeededRandom } from "./clock.ts";

export interface Sampler {
  uniform: Random;
  logUniform(low: number, high: number): number;
  choose<const Choices extends unknown[]>(...choices: Choices): Choices[number];
}

export function createSampler(seed: number): Sampler {
  const uniform = createSeededRandom(seed);
  // The first numbers of adjacent seeds are correlated.
  for (let skipped = 0; skipped < 8; skipped++) uniform();
  return {
    uniform,
    logUniform: (low, high) => low * (high / low) ** uniform(),
    choose: (...choices) => choices[Math.floor(uniform() * choices.length)],
  };
}

/** The seeds of a family's samples. They depend on `title`, so that no two families draw the same jobs. */
export function getSampleSeeds(title: string, seed: number, sampleCount: number): number[] {
  const salt = Buffer.from(title).reduce((hash, byte) => (hash * 31 + byte) % 99_991, 0);
  // A sample uses its seed and the next two.
  return Array.from({ length: sampleCount }, (_, index) => seed * 1_000_003 + salt * 101 + index * 3);
}
