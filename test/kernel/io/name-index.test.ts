import { expect, test } from "vitest";
import { NameIndex } from "../../../kernel/io/name-index.ts";

test("renaming every entity reads each name a few times, not once for each renaming", () => {
  const count = 1000;
  let reads = 0;
  const named = (name: string, entity: number) => ({
    entity,
    get name() {
      reads++;
      return name;
    },
  });
  const index = new NameIndex();
  for (let entity = 1; entity <= count; entity++) index.add(named(`old${entity}`, entity));
  index.next("*");
  for (let entity = 1; entity <= count; entity++) {
    index.delete(named(`old${entity}`, entity));
    index.add(named(`new${entity}`, entity));
  }
  index.delete(named("new70", 70));
  expect(index.next("old*")).toBeUndefined();
  expect(index.next("new70*")?.entity).toBe(700);
  expect(reads).toBeLessThan(100 * count);
});
