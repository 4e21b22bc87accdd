// The official runner across instances, saves and replays.
import { expect, test } from "vitest";
import { Playback } from "../../host/runtime/recording/playback.ts";
import { Recorder } from "../../host/runtime/recording/recorder.ts";
import { Recording } from "../../host/runtime/recording/recording.ts";
import { World } from "../../host/runtime/world.ts";
import { reopen, stepped } from "../fixtures/saved-harbour.ts";
import {
  enterRings,
  loadWithRunner,
  ringAt,
  stepUntil,
  verdictFor,
  walk,
} from "../fixtures/street-missions.ts";
import { startWorld } from "../fixtures/wat-world.ts";
import { place, wire } from "../fixtures/wired-world.ts";
import {
  at,
  DOOR,
  exclusive,
  mission,
  SCRIPT_CAPS,
  scripted,
  VAULT,
} from "../kernel/sessions/high-street.ts";

/** It notes something in its session's state, and later rings the bell if the note is there. */
const SCRIPT = `
  (local.set $n (call $sessions.age (call $sessions.current)))
  (if (i32.eq (local.get $n) (i32.const 3))
    (then (call $sessions.set-state (text "armed") (text "true"))))
  (if (i32.and
        (i32.eq (local.get $n) (i32.const 12))
        (i32.trunc_f64_s (call $sessions.state-number (call $sessions.current) (text "armed") (i32.const 0))))
    (then
      (call $instances.find (text "bell") (out))
      (call $io.fire-input (i32.load (out-pointer)) (text "Trigger") (text "") (f64.const 0.1))))`;

const objective = (id: string, target: string, output: string, more = {}) => {
  return { id, text: "heist:strings/en/win", done: { on: { target, output } }, ...more };
};

/** Walk north onto the mat, and then wait for the drill to fill the leased vault. */
function bankJob(name: string, x: number, more = {}) {
  return mission(name, {
    ...ringAt(x, 0),
    ...scripted(),
    state: { fields: { armed: "bool" } },
    leases: exclusive(VAULT, DOOR),
    layer: [
      place("mat", "trigger", { ...at(x, 1, -1), kv: { size: [2, 2, 1] } }),
      place("bell", "relay"),
      place("drill", "timer", {
        kv: { interval: 0.1, startDisabled: true },
        conns: [{ output: "OnTimer", target: VAULT, input: "Add", param: 2, delay: 0.05 }],
      }),
    ],
    objectives: [
      objective("enter", "mat", "OnPlayerEnter"),
      objective("crack", VAULT, "OnHitMax", {
        after: ["enter"],
        conns: [wire("OnBegin > drill.Enable")],
      }),
      objective("bonus", "bell", "OnTrigger", { optional: true, reward: 5 }),
    ],
    fail: { timeoutS: 0.7 },
    consequences: [{ op: "modify", target: DOOR, set: at(10, 0, 7), reset: { mode: "wipe" } }],
    rewards: { money: 100 },
    ...more,
  });
}

const loaded = loadWithRunner({
  depends: ["street"],
  caps: SCRIPT_CAPS,
  systems: { script: { run: SCRIPT } },
  documents: [
    { kind: "strings", id: "heist:strings/en", entries: { win: "Win" } },
    bankJob("job", 0),
    bankJob("rival", 60),
    bankJob("meek", 120, scripted(["entity.read"])),
  ],
});
const { modSet } = loaded;
const WON = /^Mission passed \| \w+ in 0:00\.\d \| \+£105 \| Wallet £105$/;

function begun(...rings: number[][]) {
  const { world } = startWorld(modSet);
  enterRings(world, rings);
  return stepUntil(world, () => world.state.sessions.count === rings.length);
}

const beginning = begun([0, 0]).snapshot();
const copyOf = (snapshot) => World.restore(modSet, structuredClone(snapshot), { clock: false });

function underWay(forward = 1): World {
  const world = copyOf(beginning);
  walk(world, 0, forward);
  return world;
}

/** How it ends, to the tick, and what the shared world is left with. */
function outcomeOf(world: World) {
  const realm = world.realmOf(0);
  const { openedTick } = realm.state.sessions.running[0];
  stepUntil(world, () => realm.state.sessions.running.length === 0);
  const ticks = world.tick - openedTick;
  const verdict = verdictFor(world);
  const written = world.state.layers.edits.added.map(({ layer }) => layer);
  world.release();
  return { ticks, verdict, written };
}

test.each([
  ["won", 1, 1, WON, ["canonical"]],
  ["lost", 0, 7, /^Mission failed \| job \| Out of time \| Wallet £0$/, []],
])(
  "a mission that is %s ends the same, whichever tick it is evacuated in",
  (_, forward, stride, verdict, written) => {
    const undisturbed = outcomeOf(underWay(forward));
    expect(undisturbed).toMatchObject({ verdict: expect.stringMatching(verdict), written });
    const world = underWay(forward);
    for (; world.state.sessions.running.length > 0; stepped(world, stride)) {
      const evacuated = copyOf(world.snapshot());
      evacuated.queueInput({ kind: "evacuate", session: 1 });
      evacuated.step();
      const isOver = evacuated.realmOf(0).state.sessions.running.length === 0;
      expect(evacuated.instanceOf(0)).toBe(1);
      if (isOver) expect(verdictFor(evacuated)).toBe(undisturbed.verdict);
      else expect(outcomeOf(evacuated), `tick ${world.tick}`).toEqual(undisturbed);
    }
  },
);

test("of two missions that want the vault the second goes private, and both are won and paid", () => {
  const world = begun([0, 0], [60, 0]);
  for (const slot of [0, 1]) walk(world, slot, 1);
  world.step();
  expect([0, 1].map((slot) => world.instanceOf(slot)).sort()).toEqual([2, undefined]);
  for (const slot of [0, 1]) expect(verdictFor(world, slot)).toMatch(WON);
  expect(world.instances.size).toBe(0);
});

test("a script's import that its mission does not list is denied, and ends that mission", () => {
  const world = begun([120, 0]);
  expect(verdictFor(world)).toContain("It could not go on");
  const troubled = world.mods().filter(({ faults }) => faults.length > 0);
  expect(troubled).toMatchObject([{ id: "heist", faults: [{ kind: "denied" }] }]);
  expect(troubled[0].faults[0].message).toContain("script.caps in heist:mission/meek");
});

function walletsIn({ state }: World): number[] {
  const { storage } = state.mods.named("missions");
  return storage.sortedEntries().map(([, bytes]) => new Float64Array(bytes.slice().buffer)[0]);
}

test.each([
  ["in the shared world", false],
  ["in an instance", true],
])(
  "a reward won %s is paid once, whichever tick round the ending a save is from",
  (_, isEvacuated) => {
    const endTick = underWay().tick + outcomeOf(underWay()).ticks;
    const world = underWay();
    if (isEvacuated) world.queueInput({ kind: "evacuate", session: 1 });
    for (const tick of [endTick - 20, endTick - 2, endTick - 1, endTick, endTick + 1]) {
      stepUntil(world, () => world.tick === tick);
      const [exact, portable] = [false, true].map(
        (isPortable) => reopen(world, modSet, { isPortable }).world,
      );
      const unbroken = copyOf(world.snapshot());
      for (const one of [exact, portable, unbroken]) stepUntil(one, () => one.tick > endTick + 5);
      expect([exact.hash(), walletsIn(exact), walletsIn(portable)], `tick ${tick}`).toEqual([
        unbroken.hash(),
        [105],
        [105],
      ]);
    }
  },
);

test("a recording that starts in mid-mission replays an evacuation and pays once, even after seeking back", async () => {
  const world = stepped(underWay(), 5);
  const recorder = new Recorder();
  recorder.begin(world, loaded);
  stepped(world, 5).queueInput({ kind: "evacuate", session: 1 });
  const insideTick = stepped(world, 5).tick;
  expect(verdictFor(world)).toMatch(WON);

  const playback = new Playback(new Recording((await recorder.pack()).file, ""), modSet);
  playback.seek(world.tick);
  playback.seek(insideTick);
  expect([playback.world.instanceOf(0), walletsIn(playback.world)]).toEqual([1, []]);
  playback.seek(world.tick);
  expect([playback.divergence, playback.world.hash()]).toEqual([undefined, world.hash()]);
  expect(walletsIn(playback.world)).toEqual([105]);
});
