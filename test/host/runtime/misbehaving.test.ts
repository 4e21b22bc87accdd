import { describe, expect, test } from "vitest";
import { InputError } from "../../../kernel/formats/diagnostic.ts";
import { BAD_MOD_FUEL, MISBEHAVING, UNLOADABLE } from "../../fixtures/misbehaving.ts";
import { startWorld, type WatMod, watModSet, watWorld } from "../../fixtures/wat-world.ts";
import { NEIGHBOUR } from "./neighbour.ts";

const TICKS = 6;

const beside = (bad?: WatMod) => watModSet({ ...(bad && { bad }), good: NEIGHBOUR });

function outcomeOf(modSet) {
  const announced: string[] = [];
  const run = startWorld(modSet, {
    onFault: (mod, { kind }) => announced.push(`${mod} ${kind}`),
    onSuspend: (mod, tick) => announced.push(`${mod} suspended at ${tick}`),
  });
  const cart = run.place("good:class/cart");
  run.step(TICKS);
  const good = run.world.state.mods.named("good");
  const neighbour = {
    report: run.report("good"),
    position: run.world.editor.get(cart, "transform")?.position,
    storage: good.storage.sortedEntries(),
    log: run.log.filter(({ mod }) => mod === "good"),
  };
  return { neighbour, announced, report: run.report("bad"), hash: run.world.hash() };
}

const alone = outcomeOf(beside()).neighbour;
// Every row has the same documents, so each must leave the state that an idle copy leaves.
const idleHash = outcomeOf(beside({ ...MISBEHAVING[0].mod, systems: { main: { run: "" } } })).hash;

test("the neighbour does its work when it is alone", () => {
  expect(alone.position).toEqual([TICKS, 0, 0]);
  expect(alone.storage[0][1][0]).toBe(TICKS - 1);
  expect(alone.report.faults).toEqual([]);
});

describe.each(MISBEHAVING)("$name", ({ mod, kind, says, atStart }) => {
  test(`is one ${kind} fault with a count, the same every run, and changes nothing`, () => {
    const modSet = beside(mod);
    const first = outcomeOf(modSet);
    expect(first.report.faults).toEqual([
      { kind, tick: 0, count: atStart ? 1 : 3, message: expect.stringMatching(says) },
    ]);
    expect(first.report.status).toBe("suspended");
    expect(first.announced).toEqual([`bad ${kind}`, `bad suspended at ${atStart ? 0 : 2}`]);
    if (kind === "fuel" && !atStart) expect(first.report.fuelPeak).toBe(BAD_MOD_FUEL);
    expect(first.report.fuelPeak).toBeLessThanOrEqual(BAD_MOD_FUEL);
    expect(first.report.memoryBytes).toBeLessThanOrEqual(2 * 1024 * 1024);

    expect(first.neighbour).toEqual(alone);
    expect(outcomeOf(modSet)).toEqual(first);
    expect(first.hash).toBe(idleHash);
  });
});

test.each(UNLOADABLE)("$name is refused at load", ({ mod, code, says }) => {
  let refusal: unknown;
  try {
    watWorld({ bad: mod });
  } catch (error) {
    refusal = error;
  }
  expect(refusal).toBeInstanceOf(InputError);
  expect(refusal.diagnostics).toMatchObject([
    {
      file: "mods/bad/mod.wasm",
      code: expect.stringContaining(code),
      message: expect.stringMatching(says),
    },
  ]);
});
