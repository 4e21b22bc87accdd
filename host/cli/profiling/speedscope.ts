// The file format of the speedscope flame-graph viewer.
import { VERSION } from "../../disk/version.ts";
import { edgesOf, Flame } from "../../runtime/profile/flame.ts";
import type { Profiled } from "../../runtime/profile/profiler.ts";
import type { SourceFunction } from "../../runtime/profile/source-functions.ts";

export const SPEEDSCOPE_SCHEMA = "https://www.speedscope.app/file-format-schema.json";
const MICROSECONDS_PER_MS = 1000;

function flameOver(name: string, children: Flame[], selfFuel = 0): Flame {
  const flame = new Flame({ name });
  flame.selfFuel = selfFuel;
  for (const child of children) flame.children.set(child.source, child);
  return flame;
}

/** Microseconds stand in for fuel. */
function timeFlames({ profile }: Profiled): Flame[] {
  const timed = (name: string, timeMs: number): Flame =>
    flameOver(name, [], Math.max(0, Math.round(timeMs * MICROSECONDS_PER_MS)));
  const mods = profile.mods.map(({ id, systems }) =>
    flameOver(
      id,
      systems.map((system) => timed(system.id, system.timeMs)),
    ),
  );
  const kernelMs = profile.mods.reduce((rest, { timeMs }) => rest - timeMs, profile.timeMs);
  return [...mods, timed("(kernel and physics)", kernelMs)];
}

export function speedscopeFile(profiled: Profiled): object {
  const frames = new Map<SourceFunction, number>();
  const evented = (name: string, unit: string, flames: Flame[]): object => {
    const events = [...edgesOf(flames)].map(({ flame: { source }, isOpening, at }) => {
      if (!frames.has(source)) frames.set(source, frames.size);
      return { type: isOpening ? "O" : "C", frame: frames.get(source), at };
    });
    return { type: "evented", name, unit, startValue: 0, endValue: events.at(-1)?.at ?? 0, events };
  };
  const fuelFlames = [...profiled.flames].map(([id, systems]) => flameOver(id, systems));
  const profiles = [
    evented("Fuel", "none", fuelFlames),
    evented("Time", "microseconds", timeFlames(profiled)),
  ];
  const described = [...frames.keys()].map(({ name, file, line, isHost }) => ({
    name: isHost ? `${name} (host)` : name,
    file,
    line,
  }));
  return {
    $schema: SPEEDSCOPE_SCHEMA,
    exporter: `modyard ${VERSION}`,
    shared: { frames: described },
    profiles,
  };
}
