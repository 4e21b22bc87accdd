// Adds up, from a module's probes, the fuel that each run of code uses under each chain of calls.
import { LEAVING, type Run } from "../rewrite/probes.ts";

/** Counters for all chains together. Mutual recursion can make a new chain with every call. */
const MAX_COUNTERS = 4_000_000;
/** What a node takes besides its counters, in their size. */
const NODE_OVERHEAD = 64;

/** A function, as reached by one chain of calls. Direct recursion stays in one node. */
export class CallNode {
  /** Undefined for a root. */
  readonly functionIndex: number | undefined;
  /** The run of the parent's that ends in the call. */
  readonly calledFrom: Run | undefined;
  readonly firstRun: number;
  /** By run, from `firstRun` on. */
  readonly fuel: Float64Array;
  readonly children = new Map<number, CallNode>();

  constructor(functionIndex?: number, calledFrom?: Run, firstRun = 0, runCount = 1) {
    this.functionIndex = functionIndex;
    this.calledFrom = calledFrom;
    this.firstRun = firstRun;
    this.fuel = new Float64Array(runCount);
  }
}

export class CallTree {
  readonly runs: readonly Run[];
  /** Holds the calls whose chains there was no room for. Their own fuel is still exact. */
  readonly overflow: CallNode = new CallNode();
  readonly #runCounts = new Map<number, number>();
  readonly #callers: CallNode[] = [];
  readonly #callerRuns: number[] = [];
  #room = MAX_COUNTERS;
  /** Undefined outside `begin` and `end`, where probes are ignored. */
  #node: CallNode | undefined;
  #run = 0;
  #fuelLeft = 0;

  constructor(runs: readonly Run[]) {
    this.runs = runs;
    for (const { functionIndex } of runs) {
      this.#runCounts.set(functionIndex, (this.#runCounts.get(functionIndex) ?? 0) + 1);
    }
  }

  /** Before a top-level call, which is counted under `root`. */
  begin(root: CallNode, fuel: number): void {
    this.#node = root;
    this.#run = 0;
    this.#fuelLeft = fuel;
  }

  readonly probe = (run: number, fuelLeft: number): void => {
    const node = this.#node;
    if (!node) return;
    // A guest runs a little past its budget, and is not billed for that.
    this.#spendDownTo(node, Math.max(0, fuelLeft));
    if (run === LEAVING) {
      this.#node = this.#callers.pop();
      this.#run = this.#callerRuns.pop() as number;
      return;
    }
    if (this.runs[run].isEntry) {
      this.#callers.push(node);
      this.#callerRuns.push(this.#run);
      this.#node = this.#callee(node, run);
    }
    this.#run = run;
  };

  /** After the call, however it ended. All that was counted then adds up to what was billed. */
  end(fuelLeft: number): void {
    const node = this.#node as CallNode;
    // After most traps, what the innermost function used since its last call is not billed.
    let unbilled = fuelLeft - this.#fuelLeft;
    for (let cell = this.#run - node.firstRun; unbilled > 0; cell--) {
      const index = cell < 0 ? cell + node.fuel.length : cell;
      const refund = Math.min(unbilled, node.fuel[index]);
      node.fuel[index] -= refund;
      unbilled -= refund;
    }
    this.#spendDownTo(node, Math.min(fuelLeft, this.#fuelLeft));
    this.#node = undefined;
    this.#callers.length = 0;
    this.#callerRuns.length = 0;
  }

  /** Shares out a node's own fuel by instruction. Fuel that is no whole pass goes to the first. */
  *spending(node: CallNode): Generator<[offset: number, fuel: number]> {
    for (const [cell, fuel] of node.fuel.entries()) {
      if (fuel === 0) continue;
      const { offsets, prices } = this.runs[node.firstRun + cell];
      const pricePerPass = prices.reduce((sum, price) => sum + price);
      const passes = Math.floor(fuel / pricePerPass);
      let rest = fuel % pricePerPass;
      for (const [index, price] of prices.entries()) {
        const extra = Math.min(rest, price);
        rest -= extra;
        yield [offsets[index], passes * price + extra];
      }
    }
  }

  #spendDownTo(node: CallNode, fuelLeft: number): void {
    node.fuel[this.#run - node.firstRun] += this.#fuelLeft - fuelLeft;
    this.#fuelLeft = fuelLeft;
  }

  #callee(caller: CallNode, entry: number): CallNode {
    const { functionIndex } = this.runs[entry];
    if (functionIndex === caller.functionIndex) return caller;
    const key = this.#run * this.runs.length + entry;
    const known = caller.children.get(key);
    if (known) return known;
    if (this.#room <= 0) {
      return this.overflow.children.get(entry) ?? this.#add(this.overflow, entry, entry);
    }
    const calledFrom = caller.functionIndex === undefined ? undefined : this.runs[this.#run];
    return this.#add(caller, key, entry, calledFrom);
  }

  #add(parent: CallNode, key: number, entry: number, calledFrom?: Run): CallNode {
    const { functionIndex } = this.runs[entry];
    const runCount = this.#runCounts.get(functionIndex) as number;
    const child = new CallNode(functionIndex, calledFrom, entry, runCount);
    this.#room -= runCount + NODE_OVERHEAD;
    parent.children.set(key, child);
    return child;
  }
}
