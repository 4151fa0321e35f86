import * as fc from "fast-check";
import { expect, it } from "vitest";
import { Heap } from "../../packages/core/src/base/heap.ts";

it("always has its minimum item first, after any insertions and removals", () => {
  const step = fc.oneof(fc.record({ join: fc.nat(1000) }), fc.record({ leave: fc.nat() }));
  const property = fc.property(fc.array(step, { maxLength: 200, size: "max" }), (steps) => {
    const heap = new Heap((a, b) => a < b);
    const nodes = [];
    for (const { join, leave } of steps) {
      if (join !== undefined) heap.add(nodes[nodes.push({ item: join, index: -1 }) - 1]);
      else if (nodes.length) heap.remove(nodes.splice(leave % nodes.length, 1)[0]);
      const minimum = Math.min(...nodes.map(({ item }) => item));
      expect([heap.size, heap.first ?? Infinity]).toEqual([nodes.length, minimum]);
    }
  });
  return fc.assert(property, { seed: 1 });
});
