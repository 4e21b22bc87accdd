// How a mission's params are chosen: each pick must suit its type, and stand on params that can be
// chosen first.
import type { MissionDocument } from "../../../../kernel/formats/documents.ts";
import { own } from "../../documents/pointer.ts";
import { quote } from "../../documents/quote.ts";
import type { Definition } from "../documents/definition.ts";

type Mission = Definition<"mission">;
type Params = NonNullable<MissionDocument["params"]>;
type Param = Params[string];
type Pick = NonNullable<Param["pick"]>;

/** Stands for the start marker, unless a param has that name. */
const START = "start";
const PLACES: Param["type"][] = ["reg", "point"];

function typesOfItem(item: string | number): Param["type"][] {
  if (typeof item === "number") return ["int"];
  return item.includes("#") ? ["iid"] : PLACES;
}

function canGive(pick: Pick, type: Param["type"]): boolean {
  if ("among" in pick) return pick.among.every((item) => typesOfItem(item).includes(type));
  if ("between" in pick) return type === "int";
  return "route" in pick ? type === "point" : PLACES.includes(type);
}

/** The params that a pick measures from, each with its pointer. */
function originsOf(pick: Pick | undefined): [name: string, pointer: string][] {
  if (pick && "route" in pick) return pick.route.map((name, end) => [name, `/route/${end}`]);
  return pick && "from" in pick && pick.from ? [[pick.from, "/from"]] : [];
}

function leadsBackTo(name: string, params: Params): boolean {
  const reached = new Set(originsOf(params[name].pick).map(([origin]) => origin));
  for (const each of reached) {
    for (const [origin] of originsOf(own(params, each)?.pick)) reached.add(origin);
  }
  return reached.has(name);
}

function checkPick(mission: Mission, params: Params, name: string, pick: Pick): void {
  const refuse = (pointer: string, message: string): void =>
    mission.error(`/params/${name}/pick${pointer}`, "bad-pick", message);
  const { type } = params[name];
  if (!canGive(pick, type)) refuse("", `this does not give a value of the type "${type}".`);
  for (const [origin, pointer] of originsOf(pick)) {
    const originType = own(params, origin)?.type ?? (origin === START ? "point" : undefined);
    if (!originType) {
      const fix = mission.suggest(
        origin,
        [START, ...Object.keys(params)],
        'Declare it in "params".',
      );
      refuse(pointer, `no parameter ${quote(origin)}.${fix}`);
    } else if (!PLACES.includes(originType)) {
      refuse(pointer, `${quote(origin)} is no place. Name a param of the type "reg" or "point".`);
    }
  }
  if (leadsBackTo(name, params)) {
    refuse("", `${quote(name)} is measured from itself. Begin from "${START}".`);
  }
}

export function checkPicks(mission: Mission): void {
  const { params = {}, start } = mission.value;
  for (const [name, { pick }] of Object.entries(params)) {
    if (pick) checkPick(mission, params, name, pick);
    else if (start) {
      const message = 'nothing will choose it, so the start marker cannot work. Add "pick".';
      mission.warn(`/params/${name}`, "bad-pick", message);
    }
  }
}
