// The keys of a mission that only its runner reads.
import { namespaceOf } from "../../../../kernel/formats/names.ts";
import { TEMPLATE } from "../../../../kernel/sessions/params.ts";
import { own } from "../../documents/pointer.ts";
import { quote } from "../../documents/quote.ts";
import type { Definition } from "../documents/definition.ts";
import type { Definitions } from "../documents/definitions.ts";
import type { Place } from "../place.ts";
import { nothingNamed } from "./connections.ts";
import { isTemplate } from "./mission-params.ts";
import { checkPicks } from "./mission-picks.ts";
import type { NameIndex } from "./name-index.ts";
import { checkAnchor } from "./placements.ts";
import type { Site } from "./site.ts";

type Mission = Definition<"mission">;

/** A name and a registry id can be spelt alike, but this is how each usually looks. */
const LIKE_REGISTRY_ID = /^[A-Z][A-Z0-9_-]*$/;

function* stringIds(tableId: string, entries: object): Iterable<string> {
  for (const key of Object.keys(entries)) yield `${tableId}/${key}`;
}

/** The runner fills parameters into objectives' text alone. */
function checkParamsIn(mission: Mission, place: Place, pointer: string, text: string): void {
  const { params = {} } = mission.value;
  const isObjective = place.pointer.startsWith("/objectives/");
  const [whole, name] =
    [...text.matchAll(TEMPLATE)].find(([, one]) => !isObjective || !own(params, one)) ?? [];
  if (name === undefined || !mission.isSound("/params")) return;
  const fix = isObjective
    ? place.suggest(name, Object.keys(params), 'Declare it in "params".')
    : " Only an objective's text can have a parameter.";
  place.warn(pointer, "bad-template", `players will see ${quote(whole)} in this text.${fix}`);
}

/** Without its text a mission still works, showing the key, so this only warns. */
function checkPhrase(
  mission: Mission,
  definitions: Definitions,
  place: Place,
  pointer: string,
  id: string | undefined,
): void {
  if (id === undefined || mission.mod.reach(place, pointer, namespaceOf(id)) !== "loaded") return;
  const slash = id.lastIndexOf("/");
  const [tableId, key] = [id.slice(0, slash), id.slice(slash + 1)];
  const table = definitions.get(tableId, "strings");
  const { entries = {} } = table?.value ?? {};
  const isUnclear = table
    ? !table.isSound("/entries")
    : definitions.suspects.mayBe(tableId, "strings");
  const text = own(entries, key);
  if (text !== undefined) checkParamsIn(mission, place, pointer, text);
  if (text !== undefined || isUnclear) return;
  const advice = `Name a "strings" document's id, "/" and one of its keys.`;
  const fix = place.suggest(id, stringIds(tableId, entries), advice);
  place.warn(pointer, "unknown-string", `no string ${quote(id)}.${fix}`);
}

function checkPhrases(mission: Mission, definitions: Definitions): void {
  const fail = mission.child("fail");
  checkPhrase(mission, definitions, mission, "/title", mission.value.title);
  checkPhrase(mission, definitions, mission, "/brief", mission.value.brief);
  checkPhrase(mission, definitions, fail, "/text", fail.value.text);
  for (const objective of mission.items("objectives")) {
    checkPhrase(mission, definitions, objective, "/text", objective.value.text);
  }
}

/** Looking only upwards, objectives can never wait for each other. */
function checkOrder(mission: Mission): void {
  const higher = new Set<string>();
  for (const objective of mission.items("objectives")) {
    const { id, after = [] } = objective.value;
    for (const [index, awaited] of after.entries()) {
      if (higher.has(awaited)) continue;
      const fix = objective.suggest(
        awaited,
        higher,
        "List objectives in the order that they are done.",
      );
      const message = `no objective ${quote(awaited)} comes before this one.${fix}`;
      objective.error(`/after/${index}`, "unknown-objective", message);
    }
    if (id === undefined) return;
    higher.add(id);
  }
}

function checkWhereabouts(
  site: Site,
  names: NameIndex,
  place: Place,
  pointer: string,
  target = "",
): void {
  const isName = target !== "" && !target.includes("#") && !isTemplate(target);
  if (!isName || names.isOpen || names.matching(target).length > 0) return;
  if (site.registry?.has(target) || LIKE_REGISTRY_ID.test(target)) {
    checkAnchor(site, place, pointer, target);
  } else {
    place.error(pointer, "dangling-target", nothingNamed(site, place, target, names));
  }
}

export function checkPolicy(mission: Mission, site: Site, names: NameIndex): void {
  const at = mission.value.start?.at;
  if (at && "reg" in at && !isTemplate(at.reg)) checkAnchor(site, mission, "/start/at/reg", at.reg);
  for (const objective of mission.items("objectives")) {
    const { waypoint, bring } = objective.value;
    checkWhereabouts(site, names, objective, "/waypoint", waypoint);
    checkWhereabouts(site, names, objective, "/bring/target", bring?.target);
  }
  checkPhrases(mission, site.definitions);
  checkOrder(mission);
  checkPicks(mission);
}
