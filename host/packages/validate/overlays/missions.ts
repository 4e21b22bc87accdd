import { namespaceOf } from "../../../../kernel/formats/names.ts";
import { quote } from "../../documents/quote.ts";
import type { Definition } from "../documents/definition.ts";
import { repeatsIn } from "../grouping.ts";
import { checkScene, type Setting } from "./check-scene.ts";
import { checkWiring, portsOfTarget, typesOf } from "./connections.ts";
import { type Layer, layersOf } from "./layer.ts";
import { checkTemplates, isTemplate } from "./mission-params.ts";
import { checkPolicy } from "./mission-policy.ts";
import { checkAnchor } from "./placements.ts";
import { Scene } from "./scene.ts";
import type { Site } from "./site.ts";

type Mission = Definition<"mission">;

function checkLeases(mission: Mission, site: Site): void {
  const leases = mission.items("leases");
  const targets = leases.map(({ value }) => value.target);
  for (const [index, target] of targets.entries()) {
    if (target === undefined) continue;
    const mention = { definition: mission, view: leases[index], pointer: "/target" };
    if (target.includes("#") && !isTemplate(target)) site.scene.need(mention, target);
    else checkAnchor(site, leases[index], "/target", target);
  }
  for (const index of repeatsIn(targets)) {
    leases[index].error(
      "/target",
      "duplicate-item",
      `${quote(targets[index])} is leased twice. Keep one.`,
    );
  }
}

function checkObjectives(mission: Mission): void {
  const objectives = mission.items("objectives");
  for (const index of repeatsIn(objectives.map(({ value }) => value.id))) {
    objectives[index].error(
      "/id",
      "duplicate-id",
      `there is already an objective ${quote(objectives[index].value.id)}. Rename one.`,
    );
  }
  if (mission.value.objectives?.every(({ optional }) => optional)) {
    mission.error(
      "/objectives",
      "no-objective",
      "with no objective that is required, the mission would end as it starts. Add one.",
    );
  }
}

function checkScriptCode(mission: Mission): void {
  if (mission.value.script === undefined) return;
  const script = mission.child("script");
  const { module, hash } = script.value;
  if (script.lacks("system")) {
    const advice = 'A script runs as a system of the mod\'s own code: name one in "system".';
    if (script.lacks("module")) script.error("", "missing-key", `it names no code. ${advice}`);
    else script.warn("/module", "not-run", `nothing will call this module. ${advice}`);
  }
  if (hash === undefined) return;
  if (script.lacks("module")) {
    script.error("/hash", "inapplicable-key", '"hash" applies only to a "module". Remove it.');
  }
  const actual = module && mission.mod.content.hashOf?.(module);
  if (!actual || actual === hash) return;
  const message = `${quote(module)} does not have this hash. Remove "hash", or write "${actual}".`;
  script.error("/hash", "hash-mismatch", message);
}

function checkScript(mission: Mission): void {
  checkScriptCode(mission);
  const script = mission.child("script");
  const { system, caps = [] } = script.value;
  if (
    system !== undefined &&
    namespaceOf(system) !== mission.mod.id &&
    mission.mod.canSee(namespaceOf(system))
  ) {
    script.error(
      "/system",
      "foreign-id",
      "a mission's script runs as its own mod. Name one of this mod's systems.",
    );
  }
  const granted = mission.mod.manifest.value.wasm?.caps;
  for (const [index, capability] of caps.entries()) {
    if (!granted || granted.includes(capability)) continue;
    script.error(
      `/caps/${index}`,
      "missing-capability",
      `a script cannot do more than its mod. Add "${capability}" to wasm.caps in mod.json.`,
    );
  }
}

export function checkMission(mission: Mission, world: Setting): void {
  const { definitions } = world;
  const leases = new Map(
    mission
      .items("leases")
      .flatMap(({ value: { target, mode } }) => (target ? [[target, mode]] : [])),
  );
  const [session, consequences] = layersOf(mission);
  const settingOf = (layer: Layer): Setting => ({
    ...world,
    leases,
    hasBrokenLease: !mission.isSound("/leases"),
    scene: new Scene([layer], definitions, world.scene),
  });

  const setting = settingOf(session);
  const site = { ...setting, definition: mission };
  checkLeases(mission, site);
  const [names] = checkScene([session], setting);
  checkWiring({ site, conns: mission.items("conns") }, names);
  const awaited = [
    ...mission.items("objectives").map((objective) => objective.child("done").child("on")),
    ...mission.child("fail").items("on"),
  ];
  for (const ref of awaited) typesOf(ref, "output", portsOfTarget(site, ref, "output", names));

  checkScene([consequences], settingOf(consequences));
  for (const entry of consequences.entries) {
    if (entry.value.op === undefined || !entry.lacks("reset")) continue;
    entry.error(
      "",
      "missing-key",
      'a consequence outlasts the mission, so it needs "reset" to say for how long. Add it.',
    );
  }
  checkObjectives(mission);
  checkPolicy(mission, site);
  checkScript(mission);
  checkTemplates(mission);
}
