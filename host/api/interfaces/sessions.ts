import { NO_ENTITY } from "../../../kernel/entities/entity-store.ts";
import type { Capability } from "../../../kernel/formats/capabilities.ts";
import { textOf } from "../../../kernel/io/values.ts";
import { invalid } from "../../../kernel/mod/fault.ts";
import { belongsToSession } from "../../../kernel/sessions/crossing.ts";
import { locate } from "../../../kernel/sessions/locate.ts";
import { VERDICTS } from "../../../kernel/sessions/refusal.ts";
import { NOT_YET, OUTCOMES } from "../../../kernel/sessions/session.ts";
import { hostFunction } from "../abi/declaration.ts";
import { numberAt } from "./io.ts";

const HOST: readonly Capability[] = ["session.host"];
/** For each line of a request's params, and each member of its party. */
const FUEL_PER_ITEM_REQUESTED = 200;
const SESSION = ["session", "u32"] as const;
const PLAYER = ["player", "u32"] as const;
const NAME = ["name", "string"] as const;

/** A name and its value take turns. */
function paramsIn(lines: string[]): Record<string, string> {
  const pairs = Array.from({ length: lines.length >> 1 }, (_, pair) => [
    lines[2 * pair],
    lines[2 * pair + 1],
  ]);
  return Object.fromEntries(pairs);
}

export const hosting = {
  doc:
    "Running missions. A session is named by its entity. One that has ended ignores changes. " +
    "The work of placing and removing its layer is bounded by its author's limits.",
  functions: {
    open: hostFunction({
      doc:
        "Opens a session when the call ends, and gives 0; or refuses: 1 needs an instance, " +
        "2 later, 3 wrong party size, 4 player busy, 5 bad params, 6 no instance free, " +
        "7 unavailable. `params` is names and values in turn, each ended by a line feed.",
      capabilities: HOST,
      fuel: 200_000,
      params: [
        ["mission", "string"],
        ["params", "string"],
        ["party", "list<u32>"],
        ["is-private", "bool"],
      ],
      result: "u32",
      run({ call, charge }, mission, params, party, isPrivate) {
        const lines = params.split("\n");
        charge((lines.length + party.length) * FUEL_PER_ITEM_REQUESTED);
        const request = { mission, params: paramsIn(lines), party: [...party], isPrivate };
        return VERDICTS.indexOf(call.sessions.open(request));
      },
    }),
    all: hostFunction({
      doc: "The sessions that this mod opened and that run in this kernel, oldest first.",
      capabilities: HOST,
      fuel: 1000,
      params: [],
      result: "list<u32>",
      run: ({ call }) => Uint32Array.from(call.sessions.all, ({ entity }) => entity),
    }),
    "is-busy": hostFunction({
      doc: "Whether the player is of some session's party.",
      capabilities: HOST,
      fuel: 1500,
      params: [PLAYER],
      result: "bool",
      run({ call: { state } }, entity) {
        const player = state.players.of(entity);
        return player !== undefined && state.sessions.isBusy(player);
      },
    }),
    announce: hostFunction({
      doc: "Fires an objective's `OnBegin` or `OnDone`. Once it is done, neither fires again.",
      capabilities: HOST,
      fuel: 4000,
      params: [SESSION, ["objective", "u32"], ["is-done", "bool"]],
      run: ({ call }, session, objective, isDone) =>
        call.sessions.announce(session, objective, isDone ? "OnDone" : "OnBegin"),
    }),
    end: hostFunction({
      doc: "Ends it when the call ends: 0 succeeded, 1 failed, 2 abandoned, 3 interrupted.",
      capabilities: HOST,
      fuel: 20_000,
      params: [SESSION, ["outcome", "u32"]],
      run({ call }, session, outcome) {
        if (outcome >= OUTCOMES.length) throw invalid(`there is no outcome ${outcome}.`);
        call.sessions.end(session, OUTCOMES[outcome]);
      },
    }),
    evacuate: hostFunction({
      doc: "Asks for it to be moved to a private instance. False if none is free.",
      capabilities: HOST,
      fuel: 4000,
      params: [SESSION],
      result: "bool",
      run: ({ call }, session) => call.sessions.evacuate(session),
    }),
    "take-result": hostFunction({
      doc:
        "Takes the oldest result that waits for the player: the mission, the outcome's " +
        "number, the money earned and the ticks taken. Empty if none waits.",
      capabilities: HOST,
      fuel: 1500,
      params: [PLAYER],
      result: "list<string>",
      run({ call }, player) {
        const result = call.sessions.takeResult(player);
        if (!result) return [];
        const { mission, outcome, money, ticks } = result;
        return [mission, OUTCOMES.indexOf(outcome), money, ticks].map(String);
      },
    }),
  },
};

export const sessions = {
  doc:
    "A session, as its runner and its mission's script see it. To any other caller, and once " +
    "it has ended, it reads as empty.",
  functions: {
    current: hostFunction({
      doc: "The session that this call is the script of, or 0.",
      fuel: 100,
      params: [],
      result: "u32",
      run: ({ call }) => call.session?.entity ?? NO_ENTITY,
    }),
    "is-instance": hostFunction({
      doc: "Whether this kernel is a session's private instance.",
      fuel: 100,
      params: [],
      result: "bool",
      run: ({ call }) => call.state.sessions.isInstance,
    }),
    mission: hostFunction({
      doc: "The id of its mission's document.",
      fuel: 1000,
      params: [SESSION],
      result: "string",
      run: ({ call }, session) => call.sessions.find(session)?.ticket.mission ?? "",
    }),
    age: hostFunction({
      doc: "The ticks since it began.",
      fuel: 500,
      params: [SESSION],
      result: "u32",
      run({ call, state }, session) {
        return state.tick - (call.sessions.find(session)?.openedTick ?? state.tick);
      },
    }),
    party: hostFunction({
      doc: "Its players' entities.",
      fuel: 1500,
      params: [SESSION],
      result: "list<u32>",
      run({ call, state }, session) {
        const party = call.sessions.find(session)?.ticket.party ?? [];
        return Uint32Array.from(
          party.flatMap(({ slot }) => state.players.inSlot(slot)?.entity ?? []),
        );
      },
    }),
    param: hostFunction({
      doc: "The value that was bound to one of the mission's `params`.",
      fuel: 1000,
      params: [SESSION, NAME],
      result: "string",
      run({ call }, session, name) {
        const params = call.sessions.find(session)?.ticket.params ?? {};
        return Object.hasOwn(params, name) ? params[name] : "";
      },
    }),
    "done-at": hostFunction({
      doc: "Its age when an objective's output last fired, or -1.",
      fuel: 500,
      params: [SESSION, ["objective", "u32"]],
      result: "f64",
      run: ({ call }, session, objective) =>
        call.sessions.find(session)?.doneAt[objective] ?? NOT_YET,
    }),
    "failed-at": hostFunction({
      doc: "Its age when an output in `fail.on` first fired, or -1.",
      fuel: 500,
      params: [SESSION],
      result: "f64",
      run: ({ call }, session) => call.sessions.find(session)?.failedAt ?? NOT_YET,
    }),
    locate: hostFunction({
      doc: "Up to 16 positions of a name, `name*`, an instance id, a registry id or a parameter.",
      fuel: 5000,
      params: [SESSION, ["target", "string"]],
      result: "list<f32>",
      run({ call, state }, entity, target) {
        const session = call.sessions.find(entity);
        return Float32Array.from(session ? locate(state, session, target).flat() : []);
      },
    }),
    holds: hostFunction({
      doc: "Whether it placed or spawned the entity, or leases it exclusively.",
      fuel: 1000,
      params: [SESSION, ["entity", "u32"]],
      result: "bool",
      run({ call, state }, entity, held) {
        const session = call.sessions.find(entity);
        return session !== undefined && belongsToSession(state, session.ticket.number, held);
      },
    }),
    "state-text": hostFunction({
      doc: "One of the mission's `state.fields`, as text. It is empty until it has been set.",
      fuel: 1000,
      params: [SESSION, NAME],
      result: "string",
      run: ({ call }, session, name) => textOf(call.sessions.field(session, name)),
    }),
    "state-number": hostFunction({
      doc: "The same as a number, or one lane of a vector. True is 1.",
      fuel: 700,
      params: [SESSION, NAME, ["lane", "u32"]],
      result: "f64",
      run: ({ call }, session, name, lane) => numberAt(call.sessions.field(session, name), lane),
    }),
    "set-state": hostFunction({
      doc: "Sets one, for the session that this call is the script of.",
      fuel: 3000,
      params: [NAME, ["value", "string"]],
      run: ({ call }, name, value) => call.sessions.setField(name, value),
    }),
  },
};
