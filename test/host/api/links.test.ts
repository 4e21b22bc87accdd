import { expect, test } from "vitest";
import { personal } from "../../fixtures/saved-harbour.ts";
import { overlayMod, place, wiredWorld } from "../../fixtures/wired-world.ts";

const iid = (slug: string) => `aa:overlay/main#${slug}`;
const link = (slug: string, a: string, b: string, more = {}) => ({
  op: "link",
  slug,
  a: iid(a),
  b: iid(b),
  ...more,
});

/** Its sockets x, y and z are entities 2, 3 and 4. It asks about `entities` in every tick. */
function linked(links: object[], entities: number[]) {
  const socket = { systems: { power: { role: "conductor", ports: ["in", "out"] } } };
  const code = `(call $links.among (i32.const 32) (i32.const ${entities.length}) (out))
    (i32.store (i32.const 16) (call $links.stamp))`;
  const stores = entities.map(
    (entity, at) => `(i32.store (i32.const ${32 + 4 * at}) (i32.const ${entity}))`,
  );
  const sockets = [..."xyz"].map((slug) => place(slug, "aa:class/socket"));
  const run = wiredWorld({
    aa: overlayMod("aa", [...sockets, ...links], {
      classes: { socket },
      caps: ["entity.read"],
      systems: { main: { run: `${stores.join(" ")} ${code}` } },
    }),
  });
  const read = () => {
    run.world.step();
    const { buffer } = run.world.snapshot().programs.get("aa").instance.memory;
    const [pointer, length, stamp] = new Uint32Array(buffer, 8, 3);
    return { numbers: [...new Int32Array(buffer, pointer, length)], stamp };
  };
  const remove = (slug: string) =>
    run.world.queueInput(personal({ op: "remove", target: iid(slug) }, "aa"));
  return { read, remove };
}

test("links come as positions in the list and in the ports, with -1 for an end that is not listed", () => {
  const links = [link("xy", "x", "y", { portA: "out" }), link("yz", "y", "z", { portB: "out" })];
  expect(linked(links, [3, 2]).read().numbers).toEqual([1, 1, 0, 0, 0, 0, -1, 1]);
  expect(linked(links, [2]).read().numbers).toEqual([0, 1, -1, 0]);
});

test("removing an end leaves its link dangling, and removing the link changes the stamp", () => {
  const { read, remove } = linked([link("xy", "x", "y")], [2, 3]);
  const { stamp } = read();
  remove("y");
  expect(read()).toEqual({ numbers: [0, 0, -1, 0], stamp });
  remove("xy");
  const after = read();
  expect(after.numbers).toEqual([]);
  expect(after.stamp).not.toBe(stamp);
});

test("a mod's first 256 links count, and one more for each of its entities in the list", () => {
  const links = Array.from({ length: 300 }, (_, n) => link(`n${n}`, "x", "y"));
  expect(linked(links, [2, 3, 3]).read().numbers.length).toBe(4 * (256 + 2));
});
