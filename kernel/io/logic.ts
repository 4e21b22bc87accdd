// The built-in logic entities: wiring's control flow. Their ports are in `core`'s class documents.
import type { LogicState, Wire } from "./instances.ts";
import { coerce, type IoValue } from "./values.ts";

/** One logic entity, while it handles one thing. */
export interface LogicContext {
  readonly state: LogicState;
  readonly wires: readonly Wire[];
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

const F32_MAX = 3.4028234663852886e38;
const MIN_INTERVAL_S = 0.1;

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
  const min = Number(keyvalue("min") ?? -F32_MAX);
  const max = Number(keyvalue("max") ?? F32_MAX);
  return Math.min(Math.max(value, min), max);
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
    context.state.value = withinBounds(context, Number(context.keyvalue("start") ?? 0));
  },
  inputs: {
    Add: (context, value) => count(context, Number(context.state.value) + Number(value)),
    Subtract: (context, value) => count(context, Number(context.state.value) - Number(value)),
    SetValue: (context, value) => count(context, Number(value)),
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
      const cases = (keyvalue("cases") ?? []) as IoValue[];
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
  const range = keyvalue("random") as number[] | undefined;
  const seconds = range
    ? range[0] + (range[1] - range[0]) * random()
    : Number(keyvalue("interval"));
  // A class that extends the timer can redeclare its keyvalues, so the floor is kept here too.
  wakeAfter(Math.max(seconds || 0, MIN_INTERVAL_S));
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
