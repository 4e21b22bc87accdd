import fc from "fast-check";
import { expect, test } from "vitest";
import { Instances } from "../../../kernel/io/instances.ts";

const slot = fc.nat(5);
const step = fc.record({
  slot,
  parent: fc.option(slot),
  isRemoved: fc.boolean(),
  isRead: fc.boolean(),
});

test("however things come, go and change parents, each child outside a cycle follows its parent", () => {
  fc.assert(
    fc.property(fc.array(step, { minLength: 20, maxLength: 40 }), (steps) => {
      const instanceIds = new Map();
      const instances = new Instances({ instanceIds, markChanged() {} });
      const parentOf = (one) => instances.withId(one.parent);
      const hasRoot = (one, depth = 0) => !one || (depth < 7 && hasRoot(parentOf(one), depth + 1));
      for (const [entity, { slot, parent: other, isRemoved, isRead }] of steps.entries()) {
        const [old, parent] = [
          instances.withId(`a#${slot}`),
          other === null ? undefined : `a#${other}`,
        ];
        if (old && isRemoved) {
          instances.forget(old);
          instanceIds.delete(old.entity);
        } else if (old) instances.update(old, { parent });
        else {
          instanceIds.set(entity, `a#${slot}`);
          instances.add({ entity, scope: "a overlay", wires: [], parent });
        }
        if (!isRead) continue;
        const order = instances.family.parentsFirst();
        const children = order.map(({ child }) => child);
        const expected = instances.all.filter((one) => parentOf(one) && hasRoot(one));
        expect(children.map((one) => one.entity).sort()).toEqual(
          expected.map((one) => one.entity).sort(),
        );
        for (const [at, { child, parent }] of order.entries()) {
          expect(parent === parentOf(child) && children.indexOf(parent) < at).toBe(true);
        }
      }
    }),
    { seed: 1, numRuns: 150 },
  );
});
