import { expect, test } from "vitest";
import { iid, wiredThings } from "../../fixtures/wired-things.ts";

const CLASSES = [
  "bench",
  "gate",
  "speaker",
  "relay",
  "timer",
  "trigger",
  "counter",
  "branch",
  "wind_mill",
];
const SKETCHES = {
  ...Object.fromEntries(CLASSES.map((name) => [name, [name]])),
  tally: ["counter"],
  cockney: ["speaker", { kv: { voice: "cockney" } }],
};
const { fitting, thing } = wiredThings(SKETCHES);

test.each([
  ["bench", "speaker", { output: "OnUse", input: "PlayVoice", param: "acme:line/aye" }],
  ["trigger", "speaker", { output: "OnPlayerEnter", input: "PlayVoice", param: "acme:line/aye" }],
  ["bench", "cockney", { output: "OnUse", input: "PlayVoice", param: "acme:line/hello" }],
  ["timer", "counter", { output: "OnTimer", input: "Add", param: 1 }],
  ["counter", "relay", { output: "OnHitMax", input: "Trigger" }],
  ["relay", "gate", { output: "OnTrigger", input: "Open" }],
  ["gate", "wind_mill", { output: "OnFullyOpen", input: "SpinUp" }],
])("%s and then %s makes the wire that was meant", (from, to, conn) => {
  const [{ name }] = fitting.outputsOf(thing(from));
  expect(fitting.connect(thing(from), name, iid(to))).toStrictEqual({ ...conn, target: iid(to) });
});

test("an output's value is passed on to an input that takes it", () => {
  const conn = fitting.connect(thing("counter"), "OutValue", iid("tally"));
  expect(conn).toStrictEqual({ output: "OutValue", target: iid("tally"), input: "Add" });
});

test("only inputs that can be given a value are offered, and for kids none that takes text", () => {
  const offered = (world, target) =>
    world.fitting
      .inputsThatFit(thing("bench"), "OnUse", target)
      .map(({ name }) => name)
      .filter((name) => !/Kill|User/.test(name));
  const kids = wiredThings(SKETCHES, { isKids: true });
  expect(offered({ fitting }, iid("speaker"))).toEqual(["PlayVoice", "Speak", "SetFact"]);
  expect(offered(kids, iid("speaker"))).toEqual(["PlayVoice", "Speak"]);
  expect(offered({ fitting }, "!activator")).toEqual(["Glow"]);
  kids.subjects.catalogue = { ...kids.subjects.catalogue, lines: [] };
  expect(offered(kids, iid("speaker"))).toEqual(["Speak"]);
});

const ADDS = { output: "OutValue", target: iid("tally"), input: "Add", param: 5, delay: 2 };
const SAYS = {
  output: "OutValue",
  target: iid("speaker"),
  input: "PlayVoice",
  param: "acme:line/hello",
};
const { param: _, ...PASSES } = ADDS;

test.each([
  [
    "an input of the same type keeps the value",
    ADDS,
    { input: "Subtract" },
    { ...ADDS, input: "Subtract" },
  ],
  ["one that takes none drops it", ADDS, { input: "Kill" }, { ...PASSES, input: "Kill" }],
  [
    "another kind of id replaces it",
    SAYS,
    { input: "Speak" },
    { ...SAYS, input: "Speak", param: "core:concept/greet" },
  ],
  [
    "a target without the input gets its own",
    ADDS,
    { target: iid("relay") },
    { ...PASSES, target: iid("relay"), input: "Trigger" },
  ],
  [
    "a name that nothing has yet changes nothing else",
    ADDS,
    { target: "later" },
    { ...ADDS, target: "later" },
  ],
  [
    "an output with no value to pass on brings one",
    PASSES,
    { output: "OnHitMax" },
    { ...ADDS, output: "OnHitMax", param: 1 },
  ],
  ["zero is a value", ADDS, { param: 0 }, { ...ADDS, param: 0 }],
  ["no value means passing on", ADDS, { param: undefined }, PASSES],
  ["defaults are left out", { ...SAYS, delay: 1, times: 2 }, { delay: 0, times: -1 }, SAYS],
])("when a word is changed, %s", (_, before, change, after) => {
  expect(fitting.refit(thing("counter"), before, change)).toStrictEqual(after);
});
