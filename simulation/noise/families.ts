// Kinds of random failure, none of which is a rate limit.
import { type Thresholds, type Case, defineCase } from "../case.ts";
import type { Sampler } from "../sampler.ts";
import { createNoiseScenario, type Noise } from "./scenario.ts";

const RESTART_MS = 3000;

type NoiseSampler = (sampler: Sampler) => Noise;

function createConstantNoise(minRatio: number, maxRatio: number, status: number): NoiseSampler {
  return ({ logUniform }) => {
    const ratio = logUniform(minRatio, maxRatio);
    return { status, getFailureRatio: () => ratio };
  };
}

function createEpisode(minRatio: number, maxRatio: number, maxDurationMs: number, statuses: number[]): NoiseSampler {
  return ({ logUniform, choose }) => {
    const ratio = logUniform(minRatio, maxRatio);
    const startMs = logUniform(2000, 60_000);
    const endMs = startMs + logUniform(3000, maxDurationMs);
    return {
      status: choose(...statuses),
      getFailureRatio: (timeMs) => (timeMs >= startMs && timeMs < endMs ? ratio : 0),
    };
  };
}

function drawNoiseAfterRestart({ logUniform }: Sampler): Noise {
  const ratio = logUniform(0.2, 0.55);
  const startMs = logUniform(2000, 10_000);
  return {
    status: 503,
    getFailureRatio: (timeMs) => (timeMs < startMs ? 0 : timeMs < startMs + RESTART_MS ? 1 : ratio),
  };
}

function defineNoiseFamily(
  title: string,
  drawNoise: NoiseSampler,
  overrides?: Thresholds<"addedS" | "worstAddedS">,
): Case {
  const thresholds = { extraLostPct: 1.5, addedS: 1.5, worstAddedS: 10, ...overrides };
  return defineCase(title, createNoiseScenario(title, drawNoise), thresholds);
}

export const noiseCases: Case[] = [
  defineNoiseFamily("2 to 15% 429s", createConstantNoise(0.02, 0.15, 429)),
  defineNoiseFamily("15 to 45% 429s", createConstantNoise(0.15, 0.45, 429)),
  defineNoiseFamily("45 to 80% 429s", createConstantNoise(0.45, 0.8, 429), { addedS: 4, worstAddedS: 30 }),
  defineNoiseFamily("2 to 15% 503s", createConstantNoise(0.02, 0.15, 503)),
  defineNoiseFamily("15 to 55% 503s", createConstantNoise(0.15, 0.55, 503)),
  defineNoiseFamily("an episode of 20 to 70%", createEpisode(0.2, 0.7, 60_000, [429, 503, 529])),
  defineNoiseFamily("503s after a restart", drawNoiseAfterRestart, { addedS: 3, worstAddedS: 20 }),
  defineNoiseFamily("a few seconds of 429s", createEpisode(1, 1, 12_000, [429]), { addedS: 2, worstAddedS: 12 }),
];
