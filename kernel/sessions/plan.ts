// What a session is to do. It is read from the mission's document, so no runner can add to it.

import { bytesToHex } from "@noble/hashes/utils.js";
import { addTo } from "../collections/lists-by-key.ts";
import type { Capability } from "../formats/capabilities.ts";
import type { Connection, MissionDocument, OverlayEntry } from "../formats/documents.ts";
import { type Wire, wireOf } from "../io/instances.ts";
import { DigestWriter } from "../state/digest-writer.ts";
import type { WorldState } from "../state/world-state.ts";
import { Binding } from "./binding.ts";
import { whyParamsDoNotFit } from "./params.ts";
import { Refusal } from "./refusal.ts";
import { authorOf, type LeaseMode, type Ticket } from "./session.ts";

/** An output that the session waits for. Without an objective, it is one that fails it. */
export interface Awaited {
  target: string;
  objective?: number;
}

export interface Plan {
  document: MissionDocument;
  binding: Binding;
  /** By instance id, or current registry id. */
  leases: Map<string, LeaseMode>;
  layer: OverlayEntry[];
  /** Connections that the layer adds to what it leases, by instance id. */
  taps: Map<string, Connection[]>;
  /** Those of the session's own entity. */
  wires: Wire[];
  /** By output. */
  awaited: Map<string, Awaited[]>;
  consequences: OverlayEntry[];
  scriptCapabilities: ReadonlySet<Capability>;
}

const DIGEST_BYTES = 8;
const digests = new WeakMap<MissionDocument, string>();
const plans = new WeakMap<Ticket, Plan | Refusal>();

export function missionNamed({ documents }: WorldState, id: string): MissionDocument | undefined {
  const found = documents.find(id);
  return found?.kind === "mission" ? (found.resolve() as MissionDocument) : undefined;
}

export function digestOf({ mods }: WorldState, document: MissionDocument): string {
  if (!digests.has(document)) {
    const digest = new DigestWriter().text(JSON.stringify(document)).digest();
    digests.set(document, bytesToHex(digest.subarray(0, DIGEST_BYTES)));
  }
  return `${mods.named(authorOf({ mission: document.id })).version} ${digests.get(document)}`;
}

/** What an objective's connections call one of its outputs, among those of the session's entity. */
export function objectiveOutput(id: string, output: string): string {
  return `${id}.${output}`;
}

function wiresOf({ conns = [], objectives }: MissionDocument, binding: Binding): Wire[] {
  const ofObjectives = objectives.flatMap(({ id, conns: own = [] }) =>
    own.map((conn) => ({ ...conn, output: objectiveOutput(id, conn.output) })),
  );
  return [...conns, ...ofObjectives].map((conn) => wireOf(binding.connection(conn)));
}

function awaitedBy({ objectives, fail }: MissionDocument, binding: Binding): Plan["awaited"] {
  const awaited: Plan["awaited"] = new Map();
  const add = (on: { target: string; output: string }, objective?: number): void => {
    addTo(awaited, on.output, { target: binding.text(on.target), objective });
  };
  for (const [index, { done }] of objectives.entries()) if (done.on) add(done.on, index);
  for (const on of fail?.on ?? []) add(on);
  return awaited;
}

/** Two parameters may name one target, which is then leased once, in the stronger mode. */
function leasesOf(state: WorldState, document: MissionDocument, binding: Binding): Plan["leases"] {
  const leases: Plan["leases"] = new Map();
  for (const { target, mode } of document.leases ?? []) {
    const key = state.layers.currentKey(binding.text(target));
    if (leases.get(key) !== "exclusive") leases.set(key, mode);
  }
  return leases;
}

/** Connections on a leased instance join its owner's rather than replace them. */
function withoutTaps(entries: OverlayEntry[], { leases, taps }: Plan): OverlayEntry[] {
  return entries.flatMap((entry) => {
    if (entry.op !== "modify" || !entry.set?.conns || !leases.has(entry.target)) return entry;
    const { conns, ...set } = entry.set;
    taps.set(entry.target, [...(taps.get(entry.target) ?? []), ...conns]);
    return Object.keys(set).length > 0 || entry.unset ? { ...entry, set } : [];
  });
}

function makePlan(state: WorldState, ticket: Ticket): Plan | Refusal {
  const document = missionNamed(state, ticket.mission);
  if (!document || digestOf(state, document) !== ticket.digest) return new Refusal("unavailable");
  const misfit = whyParamsDoNotFit(document, ticket.params);
  if (misfit) return new Refusal("bad-params", misfit);

  const { layer = [], consequences = [], script } = document;
  const { capabilities } = state.mods.named(authorOf(ticket));
  const binding = new Binding(state, ticket, layer);
  // What outlasts the run keeps the ids that the document gave it.
  const lasting = new Binding(state, ticket, []);
  const plan: Plan = {
    document,
    binding,
    leases: leasesOf(state, document, binding),
    layer: layer.map((entry) => binding.entry(entry)),
    taps: new Map(),
    wires: wiresOf(document, binding),
    awaited: awaitedBy(document, binding),
    consequences: consequences.map((entry) => lasting.entry(entry)),
    scriptCapabilities: new Set(script?.caps.filter((one) => capabilities.has(one))),
  };
  plan.layer = withoutTaps(plan.layer, plan);
  const problem = binding.problem ?? lasting.problem;
  return problem ? new Refusal("bad-params", problem) : plan;
}

export function planOrRefusal(state: WorldState, ticket: Ticket): Plan | Refusal {
  if (!plans.has(ticket)) plans.set(ticket, makePlan(state, ticket));
  return plans.get(ticket) as Plan | Refusal;
}

/** Undefined if its mission has gone or changed since a save. Such a session ends as that opens. */
export function planOf(state: WorldState, ticket: Ticket): Plan | undefined {
  const plan = planOrRefusal(state, ticket);
  return plan instanceof Refusal ? undefined : plan;
}
