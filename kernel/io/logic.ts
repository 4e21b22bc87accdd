// The built-in logic entities: wiring's control flow. Their ports are in `core`'s class documents.

import { F32_MAX } from "../formats/values.ts";
import { clamp } from "../space/clamp.ts";
import type { LogicState, Wire } from "./instances.ts";
import { coerce, type IoValue } from "./values.ts";

/** One logic entity, while it handles one thing. */
export interface LogicContext {
  readonly state: LogicState;
  readonly wires: readonly Wire[];
  /** A class that extends a logic entity can redeclare its keyvalues and inputs with any type. */
  keyvalue(name: string): unknown;
  fire(output: string, value?: IoValue): void;
  /** From 0 up to but not including 1. */
  random(): number;
  /** Has `onWake` called after that long, in place of any earlier request. Undefined cancels. */
  wakeAfter(seconds: number | undefined): void;
}

type Handler = (context: LogicContext, value: IoValue) => void;

export interface Logic {
  start(context: LogicContext): void;
  inputs: Record<string, Handler>;
  onWake?(context: LogicContext): void;
}

const MIN_INTERVAL_S = 0.1;
const MAX_CASES = 16;

function numberOr(fallback: number, value: unknown): number {
  return typeof value === "number" ? value : fallback;
}

function itemsOf(value: unknown): IoValue[] {
  return Array.isArray(value) ? value : [];
}

const switchable: Logic = {
  start({ state, keyvalue }) {
    state.enabled = keyvalue("startDisabled") !== true;
  },
  inputs: {
    Enable: ({ state }) => Object.assign(state, { enabled: true }),
    Disable: ({ state }) => Object.assign(state, { enabled: false }),
    Toggle: ({ state }) => Object.assign(state, { enabled: !state.enabled }),
  },
};

const relay: Logic = {
  start: switchable.start,
  inputs: {
    ...switchable.inputs,
    Trigger({ state, fire }) {
      if (state.enabled) fire("OnTrigger");
    },
  },
};

const branch: Logic = {
  start({ state, keyvalue }) {
    state.value = keyvalue("initial") === true;
  },
  inputs: {
    SetValue: ({ state }, value) => Object.assign(state, { value }),
    Toggle: ({ state }) => Object.assign(state, { value: !state.value }),
    Test: ({ state, fire }) => fire(state.value ? "OnTrue" : "OnFalse"),
  },
};

function withinBounds({ keyvalue }: LogicContext, value: number): number {
  const min = numberOr(-F32_MAX, keyvalue("min"));
  const max = numberOr(F32_MAX, keyvalue("max"));
  return clamp(value, min, max);
}

function count(context: LogicContext, wanted: number): void {
  const { state, keyvalue, fire } = context;
  const value = withinBounds(context, wanted);
  const hasMoved = value !== state.value;
  state.value = value;
  fire("OutValue", value);
  if (hasMoved && value === keyvalue("max")) fire("OnHitMax");
  if (hasMoved && value === keyvalue("min")) fire("OnHitMin");
}

const counter: Logic = {
  start(context) {
    context.state.value = withinBounds(context, numberOr(0, context.keyvalue("start")));
  },
  inputs: {
    Add: (context, value) => count(context, Number(context.state.value) + numberOr(0, value)),
    Subtract: (context, value) => count(context, Number(context.state.value) - numberOr(0, value)),
    SetValue: (context, value) => count(context, numberOr(0, value)),
  },
};

function wiredCases({ wires }: LogicContext): string[] {
  const outputs = wires.map(({ output }) => output).filter((name) => /^OnCase\d\d$/.test(name));
  return [...new Set(outputs)].sort();
}

/** Numbers are compared as numbers, so that a counter's 2 matches a case of "2.0". */
function isSameCase(a: IoValue, b: IoValue): boolean {
  const number = coerce(a, "float");
  return a === b || (number !== undefined && number === coerce(b, "float"));
}

const choice: Logic = {
  start({ state }) {
    state.bag = [];
  },
  inputs: {
    InValue({ keyvalue, fire }, value) {
      const cases = itemsOf(keyvalue("cases")).slice(0, MAX_CASES);
      const index = cases.findIndex((one) => isSameCase(one, value));
      fire(index < 0 ? "OnDefault" : `OnCase${String(index + 1).padStart(2, "0")}`);
    },
    PickRandom(context) {
      const cases = wiredCases(context);
      if (cases.length > 0) context.fire(cases[Math.floor(context.random() * cases.length)]);
    },
    PickRandomShuffle(context) {
      const cases = wiredCases(context);
      const left = cases.filter((output) => context.state.bag?.includes(output));
      const bag = left.length > 0 ? left : cases;
      if (bag.length > 0) context.fire(bag.splice(Math.floor(context.random() * bag.length), 1)[0]);
      context.state.bag = bag;
    },
  },
};

function rearm({ state, keyvalue, random, wakeAfter }: LogicContext): void {
  if (!state.enabled) {
    wakeAfter(undefined);
    return;
  }
  const [low, high] = itemsOf(keyvalue("random"));
  const seconds =
    typeof low === "number" && typeof high === "number"
      ? low + (high - low) * random()
      : numberOr(0, keyvalue("interval"));
  wakeAfter(Math.max(seconds, MIN_INTERVAL_S));
}

function ring(context: LogicContext): void {
  context.fire("OnTimer");
  rearm(context);
}

function switchTimer(context: LogicContext, enabled: boolean): void {
  if (context.state.enabled === enabled) return;
  context.state.enabled = enabled;
  rearm(context);
}

const timer: Logic = {
  start(context) {
    switchable.start(context);
    rearm(context);
  },
  inputs: {
    Enable: (context) => switchTimer(context, true),
    Disable: (context) => switchTimer(context, false),
    FireNow: ring,
  },
  onWake: ring,
};

/** By the last segment of the class's id. */
export const LOGIC = new Map<string | undefined, Logic>([
  ["relay", relay],
  ["branch", branch],
  ["counter", counter],
  ["case", choice],
  ["timer", timer],
  ["trigger", switchable],
]);
