import { expect, test } from "vitest";
import { packSave } from "../../../host/runtime/saves/save-file.ts";
import { saveWorld } from "../../../host/runtime/saves/save-world.ts";
import { zipOf } from "../../fixtures/client-library.ts";
import { errands, GRANTS, loadErrands, RUNNER, YARD } from "../../fixtures/errands.ts";
import { project } from "./packages/command-line.ts";

test("a run from a save in an instance lists it, finishes its mission, and replays the same", async () => {
  const { world } = errands(loadErrands().modSet).ask("heist").walk(1).step(5);
  const { report, run } = project({
    mods: { "runner.zip": zipOf("runner", RUNNER), "yard.zip": zipOf("yard", YARD) },
    "yard.json": JSON.stringify({
      format: 1,
      kind: "world",
      base: "core:world/flat",
      mods: ["runner", "yard"],
      grants: GRANTS,
      components: { rules: { preset: "rules12" } },
    }),
    "away.mysave": packSave(saveWorld(world)),
  });
  expect(await report("run yard.json --ticks 0 --load away.mysave")).toMatchObject({
    hash: world.hash(),
    instances: [{ instance: 1, entities: world.realmOf(0).entityCount, players: ["Ada"] }],
  });
  const { out } = await run("run yard.json --ticks 50 --load away.mysave --trace --profile");
  expect(out).toMatch(/^\[\d+ in instance 1\] .*#run1.gate OnPlayerEnter -> .*drill Enable$/m);
  expect(out).toContain("Instance 1, with Ada: ");

  const ran = await report("run yard.json --ticks 120 --load away.mysave --trace --record a.myrec");
  expect([ran.instances, ran.io[0].instance]).toEqual([undefined, 1]);
  expect(ran.log).toMatchObject([{ text: expect.stringMatching(/^Ada succeeded for 100/) }]);
  expect(await report("replay a.myrec --trace")).toMatchObject(ran);

  const paused = await report("run yard.json --ticks 20 --load away.mysave --save later.mysave");
  const resumed = await report("run yard.json --ticks 100 --load later.mysave");
  expect([paused.instances.length, resumed.hash]).toEqual([1, ran.hash]);
});
