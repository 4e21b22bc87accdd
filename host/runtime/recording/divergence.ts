// Where and how a replay parts from its recording, as data and in words.

import { withCommas } from "../../../kernel/formats/figures.ts";
import { NATIVE_OVERFLOW } from "../../sandbox/traps.ts";
import type { World } from "../world.ts";
import { type Difference, differencesBetween } from "./differences.ts";
import type { RecordedEvent } from "./segment.ts";

const MAX_DIFFERENCES = 100;
const MAX_DETAIL_LENGTH = 300;

export interface Divergence {
  /** The first tick whose result differs. The state before it is as recorded. */
  tick: number;
  /** Only the keyframe's hash noticed, so the true tick may be any since the keyframe before. */
  isAtLatest: boolean;
  /** The keyframe at which the two worlds were compared. */
  keyframeTick: number;
  /** The first of them. */
  differences: Difference[];
  differenceCount: number;
  /** The mods that may write any of what differs. */
  writers: string[];
  /** What the events of that tick show, as sentences. */
  clues: string[];
}

export interface Evidence {
  recorded: World;
  replayed: World;
  /** Undefined if every checksum matched. */
  firstTick: number | undefined;
  recordedEvents: readonly RecordedEvent[];
  replayedEvents: readonly RecordedEvent[];
}

function describeEvent({ kind, mod, text }: RecordedEvent): string {
  if (kind === "raised") return `${mod} raised ${text.split(" ")[0]}`;
  if (kind === "suspension") return `${mod} was suspended`;
  return kind === "log" ? `${mod} logged "${text}"` : text.split("\n")[0].replace(/\.$/, "");
}

function cluesAt(tick: number, { recordedEvents, replayedEvents }: Evidence): string[] {
  const [recorded, replayed] = [recordedEvents, replayedEvents].map(
    (events) =>
      new Map(events.filter((one) => one.tick === tick).map((one) => [JSON.stringify(one), one])),
  );
  const firstOnlyIn = (
    place: string,
    events: typeof recorded,
    others: typeof recorded,
  ): string[] => {
    const [, event] = [...events].find(([key]) => !others.has(key)) ?? [];
    return event
      ? [`Only in the ${place}: ${describeEvent(event).slice(0, MAX_DETAIL_LENGTH)}.`]
      : [];
  };
  return [
    ...firstOnlyIn("recording", recorded, replayed),
    ...firstOnlyIn("replay", replayed, recorded),
  ];
}

/** A fault is announced only once, so its mod's standing is the place to look. */
function overflowClues({ recorded, replayed }: Evidence): string[] {
  const mods = [...recorded.realms, ...replayed.realms].flatMap(({ state }) => state.mods.items);
  const overflowed = mods.filter(({ standing }) =>
    standing.faults.some(
      ({ kind, lines }) => kind === "stack" && lines[0].includes(NATIVE_OVERFLOW),
    ),
  );
  return [...new Set(overflowed.map(({ id }) => id))].map(
    (id) =>
      `${id} ${NATIVE_OVERFLOW}. Where that happens depends on the machine, so no replay can be sure to repeat it.`,
  );
}

/** The shared world's, and then each instance's. */
function* allDifferences({ recorded, replayed }: Evidence): Iterable<Difference> {
  yield* differencesBetween({ recorded: recorded.state, replayed: replayed.state });
  for (const instance of new Set([...recorded.instances.keys(), ...replayed.instances.keys()])) {
    const [was, now] = [recorded, replayed].map((world) => world.instances.get(instance)?.state);
    if (!was || !now) {
      const detail = `is open only in the ${was ? "recording" : "replay"}`;
      yield { label: `instance ${instance}`, detail, writers: [] };
      continue;
    }
    for (const one of differencesBetween({ recorded: was, replayed: now })) {
      yield { ...one, label: `${one.label} in instance ${instance}` };
    }
  }
}

/** Both worlds stand at the keyframe's tick. */
export function examine(evidence: Evidence): Divergence {
  const keyframeTick = evidence.replayed.tick;
  const tick = evidence.firstTick ?? keyframeTick - 1;
  const differences: Difference[] = [];
  const writers = new Set<string>();
  let differenceCount = 0;
  for (const difference of allDifferences(evidence)) {
    for (const id of difference.writers) writers.add(id);
    if (differenceCount++ >= MAX_DIFFERENCES) continue;
    differences.push({ ...difference, detail: difference.detail.slice(0, MAX_DETAIL_LENGTH) });
  }
  return {
    tick,
    isAtLatest: evidence.firstTick === undefined,
    keyframeTick,
    differences,
    differenceCount,
    writers: [...writers].sort(),
    clues: [...cluesAt(tick, evidence), ...overflowClues(evidence)],
  };
}

function differenceLine({ entity, label, component, detail, writers, isBody }: Difference): string {
  const subject = entity === undefined ? label : `entity ${entity} (${label})`;
  const causes = isBody ? [...writers, "the physics"] : writers;
  const written = causes.length > 0 ? ` Written by ${causes.join(", ")}.` : "";
  if (entity === undefined) return `${subject} ${detail}.${written}`;
  return `${subject}${component ? ` "${component}"` : ""}: ${detail}.${written}`;
}

/** A headline, and then at most `shown` differences. Parts of any line may be a stranger's text. */
export function divergenceLines(divergence: Divergence, shown: number): string[] {
  const { tick, isAtLatest, keyframeTick, differences, differenceCount, writers } = divergence;
  const keyframe = `At the next keyframe, tick ${withCommas(keyframeTick)},`;
  const more = differenceCount - shown;
  const suspects = writers.length > 0 ? ` Mods that write any of it: ${writers.join(", ")}.` : "";
  return [
    `The replay differs from the recording ${isAtLatest ? "by" : "from"} tick ${withCommas(tick)}.`,
    ...divergence.clues,
    differenceCount === 0
      ? `${keyframe} no entity, field or store differs.`
      : `${keyframe} this differs:`,
    ...differences.slice(0, shown).map((one) => `  ${differenceLine(one)}`),
    ...(more > 0 ? [`  and ${withCommas(more)} more.${suspects}`] : []),
  ];
}
