import { readFileSync } from "node:fs";
import { Box3, Vector3 } from "three";
import { expect, test } from "vitest";
import { fleetModels } from "../../../host/maps/fleet/fleet.ts";
import { frameOf } from "../../fixtures/drawn-content.ts";
import { sceneOf } from "../client/render/scene-rig.ts";

const NAMES = [...fleetModels().keys()];

test.each(NAMES)("the %s has a mesh for every part, and is drawn in a few calls", async (name) => {
  const { extends: _, ...source } = JSON.parse(
    readFileSync(`content/ncl/class/${name}.json`, "utf8"),
  );
  const [{ mesh }] = source.lods;
  const assets = { [`ncl:${mesh}`]: new Uint8Array(readFileSync(`content/ncl/${mesh}`)) };
  const scene = await sceneOf({ classes: [source], assets });
  const calls = scene.draw(frameOf([[source.id, [0, 0, -30]]]));
  expect(scene.problems).toEqual([]);
  expect(calls.length).toBeLessThanOrEqual(3);

  const corners = calls.flatMap(({ boxes }) => boxes.flat());
  const drawn = new Box3().setFromPoints(corners.map(([x, y, z]) => new Vector3(x, y, z + 30)));
  expect(drawn.min.y).toBeCloseTo(0, 1);
  for (const { name: part, collider } of source.parts) {
    expect(drawn.containsPoint(new Vector3(...collider.offset)), part).toBe(true);
  }
});
