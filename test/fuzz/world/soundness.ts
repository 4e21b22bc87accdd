// What must hold of any world, whatever has been done to it.
import assert from "node:assert/strict";
import { FrameBuilder } from "../../../host/runtime/frames/frame-builder.ts";
import { WorldChecksum } from "../../../host/runtime/instances/world-sums.ts";
import { openSave } from "../../../host/runtime/saves/open-save.ts";
import { saveWorld } from "../../../host/runtime/saves/save-world.ts";
import { World } from "../../../host/runtime/world.ts";
import { stepped } from "../../fixtures/saved-harbour.ts";

export function assertFinite(value: unknown, path: string): void {
  if (typeof value === "number") assert(Number.isFinite(value), `${path} is ${value}.`);
  if (!(value instanceof Object)) return;
  const isList = Array.isArray(value) || ArrayBuffer.isView(value);
  for (const [key, item] of Object.entries(value)) {
    assertFinite(item, isList ? path : `${path}.${key}`);
  }
}

/** The worlds that `use` passes to `keep` are released afterwards, even if it throws. */
export function withWorlds(use: (keep: (world: World) => World) => void): void {
  const worlds: World[] = [];
  try {
    use((world) => {
      worlds.push(world);
      return world;
    });
  } finally {
    for (const world of worlds) world.release();
  }
}

function tickSumOf(world: World): number {
  const checksum = new WorldChecksum(world);
  const sum = checksum.take();
  checksum.end();
  return sum;
}

/** It can be drawn, and its snapshot and its save both go on as it does. It is stepped a little. */
export function assertSound(world: World): void {
  const { modSet } = world;
  assertFinite(new FrameBuilder(world.state).take(0), "The view");
  withWorlds((keep) => {
    const restored = keep(World.restore(modSet, world.snapshot(), { clock: false }));
    assert.equal(restored.hash(), world.hash(), "Its snapshot has another hash.");

    // Only a replay keeps the owners of bodies.
    const sections = saveWorld(world);
    const { world: reopened, report } = openSave(modSet, sections, {
      clock: false,
      isReplay: true,
    });
    keep(reopened);
    assert(report.isExact, `Its save is not exact. ${report.differences[0]?.text}`);
    assert.equal(reopened.hash(), world.hash(), "Its save has another hash.");
    assert.equal(tickSumOf(reopened), tickSumOf(world), "Its save has another checksum.");
    stepped(keep(openSave(modSet, sections, { clock: false, isPortable: true }).world), 2);

    assert.equal(stepped(restored, 3).hash(), stepped(world, 3).hash(), "Its snapshot diverges.");
  });
}
