import type { ParamType } from "../../../../kernel/formats/documents.ts";
import { withCommas } from "../../../../kernel/formats/figures.ts";
import { MAX_MISSION_KB } from "../../../../kernel/formats/limits.ts";
import { namespaceOf } from "../../../../kernel/formats/names.ts";
import { MAX_ADDED_WIRES, MAX_WIRES_PER_ENTITY } from "../../../../kernel/io/dispatcher.ts";
import { quote } from "../../documents/quote.ts";
import type { Definition } from "../documents/definition.ts";
import { repeatsIn } from "../repeats.ts";
import { checkScene, type Setting } from "./check-scene.ts";
import { checkWiring, portsOfTarget, typesOf } from "./connections.ts";
import { is, type Layer, layersOf } from "./layer.ts";
import { checkConsequences, checkLeases } from "./mission-leases.ts";
import { checkTemplates } from "./mission-params.ts";
import { checkPolicy } from "./mission-policy.ts";
import type { NameIndex } from "./name-index.ts";
import type { Ports } from "./ports.ts";
import { Scene } from "./scene.ts";
import type { Site } from "./site.ts";

type Mission = Definition<"mission">;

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

function checkSize(mission: Mission): void {
  const sizeKB = Math.ceil(JSON.stringify(mission.file.source.value).length / 1024);
  if (sizeKB <= MAX_MISSION_KB) return;
  const message =
    `without its spaces this mission is ${withCommas(sizeKB)} KB, and the limit is ` +
    `${MAX_MISSION_KB} KB. Split it, or move what its entries repeat into a class.`;
  mission.error("", "too-large", message);
}

function outputsOf(subject: string, ...names: string[]): Ports {
  const types = new Map(names.map((name) => [name, new Set<ParamType>(["void"])]));
  return { classIds: [], subject, names, types, isComplete: true };
}

/** The mission's connections and its objectives' are all on one entity. */
function checkOwnWiring(mission: Mission, site: Site, names: NameIndex): void {
  const ofMission = mission.items("conns");
  const ofObjectives = mission.items("objectives").flatMap((one) => one.items("conns"));
  checkWiring({ site, conns: ofMission, outputs: outputsOf("a mission", "OnStart") }, names);
  const outputs = outputsOf("an objective", "OnBegin", "OnDone");
  checkWiring({ site, conns: ofObjectives, outputs }, names);
  [...ofMission, ...ofObjectives][MAX_WIRES_PER_ENTITY]?.error(
    "",
    "too-many-connections",
    `a mission and its objectives may have ${MAX_WIRES_PER_ENTITY} connections between them. ` +
      "Move some to a relay in its layer.",
  );
}

/** Connections that the layer gives to what it leases count as added ones. */
function checkTaps({ entries }: Layer, leases: ReadonlyMap<string, unknown>): void {
  const taps = entries.flatMap((entry) =>
    is(entry, "modify") && leases.has(entry.value.target ?? "")
      ? entry.child("set").items("conns")
      : [],
  );
  taps[MAX_ADDED_WIRES]?.error(
    "",
    "too-many-connections",
    `a mission may add ${withCommas(MAX_ADDED_WIRES)} connections to what it leases. Remove some.`,
  );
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

function checkScript(mission: Mission, { definitions }: Setting): void {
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
  const phase = definitions.get(system ?? "", "system")?.value.phase;
  if (phase === "migrate" || phase === "warm") {
    const message = `a "${phase}" system does not run each tick. Name one of another phase.`;
    script.error("/system", "invalid-value", message);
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
    isLasting: layer === consequences,
    hasBrokenLease: !mission.isSound("/leases"),
    scene: new Scene([layer], definitions, world.scene),
  });

  const setting = settingOf(session);
  const site = { ...setting, definition: mission };
  checkLeases(mission, site);
  const [names] = checkScene([session], setting);
  checkOwnWiring(mission, site, names);
  checkTaps(session, leases);
  const awaited = [
    ...mission.items("objectives").map((objective) => objective.child("done").child("on")),
    ...mission.child("fail").items("on"),
  ];
  for (const ref of awaited) typesOf(ref, "output", portsOfTarget(site, ref, "output", names));

  checkScene([consequences], settingOf(consequences));
  checkConsequences(site, consequences);
  checkObjectives(mission);
  checkSize(mission);
  checkPolicy(mission, site, names);
  checkScript(mission, world);
  checkTemplates(mission);
}
