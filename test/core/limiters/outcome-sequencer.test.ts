import * as fc from "fast-check";
import { expect, it } from "vitest";
import { OutcomeSequencer } from "../../../packages/core/src/limit/outcome-sequencer.ts";
import { checkProperty } from "./driver.ts";

function addSample(sequencer, sentAt, isProbe = false) {
  const sample = { sentAt, isProbe, endedAt: Infinity, outcome: undefined };
  sequencer.add(sample);
  return sample;
}

function drainSamples(sequencer, now) {
  const observations = [];
  sequencer.drain(now, ({ sentAt }, isFailed, dueAt) => observations.push({ sentAt, isFailed, dueAt }));
  return observations;
}

/** A sequencer that has seen one failure return in 100 ms, so that its latency bound is 132 ms. */
function createCalibrated() {
  const sequencer = new OutcomeSequencer();
  sequencer.setOutcome(addSample(sequencer, 0), "failed", 100);
  drainSamples(sequencer, 100);
  return sequencer;
}

it("reports each sample once and in send order, whatever the order of the outcomes, and skips void ones", () => {
  const step = fc.record({ delay: fc.nat(50), outcome: fc.constantFrom("accepted", "failed", "void") });
  return checkProperty(fc.array(step, { maxLength: 30 }), (steps) => {
    const sequencer = new OutcomeSequencer();
    sequencer.minLatency = 1000;
    const sends = steps.map((step, sentAt) => ({ ...step, sentAt, sample: addSample(sequencer, sentAt) }));
    const observations = sends
      .toSorted((a, b) => a.delay - b.delay)
      .flatMap(({ sample, outcome, delay }) => {
        sequencer.setOutcome(sample, outcome, 30 + delay);
        return drainSamples(sequencer, 30 + delay);
      });
    const expected = sends.filter(({ outcome }) => outcome !== "void");
    expect(observations).toMatchObject(
      expected.map(({ sentAt, outcome }) => ({ sentAt, isFailed: outcome === "failed" })),
    );
    expect(sequencer.nextDueAt).toBe(Infinity);
  });
});

it("presumes an attempt accepted once it outlasts the failure latency, and does not retract that", () => {
  const sequencer = createCalibrated();
  const slowSample = addSample(sequencer, 1000);
  sequencer.setOutcome(addSample(sequencer, 1001), "failed", 1101);
  expect(drainSamples(sequencer, 1131)).toEqual([]);
  expect(drainSamples(sequencer, 2000)).toEqual([
    { sentAt: 1000, isFailed: false, dueAt: 1132 },
    { sentAt: 1001, isFailed: true, dueAt: 1132 },
  ]);
  sequencer.setOutcome(slowSample, "failed", 3000);
  expect(drainSamples(sequencer, 3000)).toEqual([]);
});

it("waits twice as long for a probe, and 10 s while no failure latency is known", () => {
  const [calibrated, uncalibrated] = [createCalibrated(), new OutcomeSequencer()];
  addSample(calibrated, 1000, true);
  addSample(uncalibrated, 1000);
  expect([calibrated.nextDueAt, uncalibrated.nextDueAt]).toEqual([1264, 11_000]);
});

it("decays its latency bound slowly, down to minLatency, and raises it only for a failure", () => {
  const sequencer = createCalibrated();
  const addFastFailure = () => sequencer.setOutcome(addSample(sequencer, 1000), "failed", 1001);
  sequencer.minLatency = 50;
  sequencer.setOutcome(addSample(sequencer, 100), "accepted", 1000);
  addFastFailure();
  expect(sequencer.failureLatency).toBeCloseTo(131, 0);
  for (let count = 0; count < 500; count++) addFastFailure();
  expect(sequencer.failureLatency).toBe(65);
});
