// One choice among 10,000 rules for one concept, each with its own response and line. Every rule
// has the same weight and two criteria, of which the first holds, so none is passed over unread.
// The rule that should win is the last to be tried. The target is the standard ceiling of 5M fuel.
import { ruleSaying, times, worldWithDialogue } from "../fixtures/many-rules.ts";
import { median, millisecondsOf, type Report } from "./measure.ts";

const RULES = 10_000;
const CEILING = 5_000_000;

export default async function dialogue(): Promise<Report> {
  const criteriaOf = (index: number) => [
    { key: "world.rain", op: "lt", value: 1 },
    { key: "event.number", op: "eq", value: index },
  ];
  const talk = times(RULES, (index) => ruleSaying("talk", index, criteriaOf(index))).flat();
  const { world, greet } = await worldWithDialogue({ talk });
  const speaker = world.place("core:logic/speaker", { owner: "talk" });
  const choose = () => {
    const said = greet(speaker, "event.number=0");
    if (said !== "talk:line/r0") throw new Error(`It said ${said}.`);
  };
  choose();
  const ticksToRead = world.tick;
  const choiceMs = median(times(50, () => millisecondsOf(choose)));
  const { fuelPeak, memoryBytes } = world.mod();
  return {
    title: "Choosing among 10,000 dialogue rules",
    rows: [
      {
        "ticks to read them": ticksToRead,
        "ms a choice": choiceMs,
        "peak fuel": fuelPeak,
        "memory, MB": memoryBytes / 2 ** 20,
      },
    ],
    ratios: { "dialogue's peak fuel / 5M": fuelPeak / CEILING },
  };
}
