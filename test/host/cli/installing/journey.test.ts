// An author, a moderator and a player, each by the command line, with a real audit.
import { expect, onTestFinished, test, vi } from "vitest";
import { examine } from "../../../../host/audit/examine.ts";
import { watModFiles } from "../../../fixtures/wat-world.ts";
import { startLocalHub } from "../../hub/local-hub.ts";
import { bundle } from "../../packages/sample-mods.ts";
import { project, worldProject } from "../packages/command-line.ts";
import { newMachine } from "./player.ts";

const GULLS = {
  caps: [],
  systems: { cry: { run: '(at-tick 0 (call $log.write (text "Mine!")))' } },
};

test("a mod is published, audited, approved, installed, played and revoked", async () => {
  const hub = await startLocalHub({ audit: (request) => examine(request, bundle) });
  onTestFinished(hub.close);
  newMachine();
  vi.stubEnv("MODYARD_HUB", hub.url);
  vi.stubEnv("MODYARD_HUB_TOKEN", hub.token);
  const author = project({ gulls: Object.fromEntries(watModFiles("gulls", GULLS)) });
  const moderator = project({});
  const [owner, curator] = [worldProject([], {}), worldProject([], {}, { curated: true })];

  await author.run("keygen");
  await author.run("pack gulls --out gulls.zip");
  expect(await author.report("publish gulls.zip")).toMatchObject({
    release: { state: "pending" },
    report: { verdict: "pass", play: { systems: [{ id: "gulls:system/cry" }] } },
  });
  expect(await owner.run("add gulls world.json")).toMatchObject({ code: 1 });

  await moderator.run("moderate approve gulls@1.0.0");
  for (const { run, report } of [owner, curator]) {
    await run("add gulls world.json");
    expect((await run("check world.json")).out).toContain("approved by the hub");
    const { log } = await report("run world.json --ticks 2");
    expect(log).toEqual([{ tick: 0, mod: "gulls", text: "Mine!" }]);
  }

  await moderator.run("moderate revoke gulls@1.0.0 --reason Stolen");
  await owner.run("fetch world.json");
  await hub.close();
  const err = expect.stringContaining('revoked "gulls" 1.0.0, saying "Stolen"');
  expect(await curator.run("run world.json --ticks 2")).toMatchObject({ code: 1, err });
  expect(await owner.run("run world.json --ticks 2")).toMatchObject({ code: 0, err });
  await owner.run("keep gulls world.json");
  expect(await owner.run("check world.json")).toMatchObject({ code: 0, err: "" });
});
