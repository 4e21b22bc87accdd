import { expect, test } from "vitest";
import { portOf } from "../../../host/forge/phrases.ts";
import { sentenceOf, sentenceText } from "../../../host/forge/sentences.ts";
import { CORE_PORTS, conns, iid, wiredThings } from "../../fixtures/wired-things.ts";

function wireFrom(source: string, ...wire) {
  const { graph, subjects } = wiredThings({
    source: [source, conns(wire)],
    speaker: ["speaker"],
    relay: ["relay"],
    mill: ["wind_mill"],
    counter: ["counter", { name: "score" }],
  });
  return [graph.wires[0], subjects] as const;
}

const AYE = [
  "OnUse",
  iid("speaker"),
  "PlayVoice",
  { param: "acme:line/aye", delay: 0.5, times: 1 },
];

test.each([
  [
    ["bench", ...AYE],
    "When someone uses the bench, the speaker plays “Why aye man” after 0.5 s, once.",
  ],
  [
    ["trigger", "OnPlayerEnter", "score", "Add", { param: 2, times: 3 }],
    "When someone walks into the trigger, “score” goes up by 2 straight away, 3 times.",
  ],
  [
    ["relay", "OnTrigger", iid("relay"), "Trigger"],
    "When the relay fires, the other relay fires straight away, every time.",
  ],
  [
    ["timer", "OnTimer", "!self", "Disable", { times: 2 }],
    "When the timer goes off, it stops straight away, twice.",
  ],
  [
    ["counter", "OutValue", "sc*", "SetValue"],
    "When the counter counts, everything named “sc…” is set to that value straight away, every time.",
  ],
  [
    ["bench", "OnUse", iid("lost"), "Kill"],
    "When someone uses the bench, something that has gone is removed straight away, every time.",
  ],
  [
    ["bench", "OnUse", "!activator", "Glow"],
    "When someone uses the bench, whatever began it is told “glow” straight away, every time.",
  ],
  [
    ["wind_mill", "OnFullSpeed", "!self", "SetRPMLimit", { param: 0 }],
    "When the wind mill signals “full speed”, it has its RPM limit set to 0 straight away, every time.",
  ],
  [
    ["wind_mill", "Gust", "!self", "Aim", { param: [1, 0, 2] }],
    "When the wind mill signals “gust”, it is told “aim” with (1, 0, 2) straight away, every time.",
  ],
  [
    ["bench", "OnUse", iid("mill"), "Label", { param: "{it} $& <b>" }],
    "When someone uses the bench, the wind mill is told “label” with “{it} $& <b>” straight away, every time.",
  ],
])("%j is read", ([source, ...wire], sentence) => {
  expect(sentenceText(...wireFrom(source, ...wire))).toBe(sentence);
});

test("each key of a wire has its own words", () => {
  const words = sentenceOf(...wireFrom("bench", ...AYE)).filter(({ slot }) => slot);
  expect(Object.fromEntries(words.map(({ slot, text }) => [slot, text]))).toEqual({
    output: "someone uses",
    source: "the bench",
    target: "the speaker",
    input: "plays",
    param: "“Why aye man”",
    delay: "after 0.5 s",
    times: "once",
  });
});

test("no wording can hide a value, or leave a port with no words to pick it by", () => {
  const io = { inputs: { Pay: "int", Nod: null }, wording: { Pay: "{it} smiles", Nod: " {it} " } };
  expect(portOf(io, "inputs", "Pay").phrase).toBe("{it} smiles with {value}");
  expect(portOf(io, "inputs", "Nod").phrase).toBe("{it} is told “nod”");
});

test("all of core's ports are worded", () => {
  const unworded = CORE_PORTS.flatMap((io) =>
    ["inputs", "outputs"].flatMap((side) =>
      Object.keys(io[side] ?? {}).filter((name) => portOf(io, side, name).phrase.includes("“")),
    ),
  );
  expect(unworded).toEqual([]);
});
