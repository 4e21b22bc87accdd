// Reads the canonical log by proposal, and writes its next events.
import type { CanonEvent, CanonLog, CanonRow } from "../../../kernel/builders/canon-log.ts";
import type { OverlayEntry } from "../../../kernel/formats/documents.ts";
import { keyOf } from "../../../kernel/overlays/change.ts";
import { hashRecord } from "../../packages/hash.ts";
import type { Acceptance } from "./protocol.ts";

/** What all the events of one decision share. */
export type Stamp = Pick<CanonEvent, "ts" | "author" | "via" | "build"> & { builder: string };

const NOTHING_YET = { put: 0, modify: 0, remove: 0, isReverted: false };

function opOf({ op }: OverlayEntry): CanonEvent["op"] {
  return op === "modify" || op === "remove" ? op : "put";
}

export class Ledger {
  readonly #log: CanonLog;
  readonly #acceptances = new Map<string, Acceptance & { rows: CanonRow[] }>();
  readonly #lastSeqs = new Map<string, number>();
  #read = 0;

  constructor(log: CanonLog) {
    this.#log = log;
  }

  /** The oldest first. */
  get acceptances(): Acceptance[] {
    this.#catchUp();
    return [...this.#acceptances.values()].map(({ rows, ...acceptance }) => acceptance);
  }

  /** The rows that a proposal put in force. None if it is unknown, or has been reverted. */
  inForce(proposal: string): CanonRow[] {
    this.#catchUp();
    const acceptance = this.#acceptances.get(proposal);
    return acceptance && !acceptance.isReverted ? acceptance.rows : [];
  }

  get nextProposal(): string {
    this.#catchUp();
    return String(this.#acceptances.size + 1);
  }

  /** An event for each entry and, for each bare key, a revert. No two may be about one key. */
  nextRows({ builder, ...stamp }: Stamp, changes: readonly (OverlayEntry | string)[]): CanonRow[] {
    this.#catchUp();
    return changes.map((change, index): CanonRow => {
      const key = typeof change === "string" ? change : keyOf(change);
      const seq = this.#read + index + 1;
      const event = {
        format: 1,
        seq,
        ...stamp,
        key,
        parent: this.#lastSeqs.get(key) ?? null,
      } as const;
      if (typeof change === "string") return { event: { ...event, op: "revert" }, builder };
      return {
        event: { ...event, op: opOf(change), blob: hashRecord(change) },
        builder,
        entry: change,
      };
    });
  }

  #catchUp(): void {
    for (const row of this.#log.rows.slice(this.#read)) {
      const { seq, key, op, via, author, ts } = row.event;
      const acceptance = this.#acceptances.get(via.proposal) ?? {
        ...via,
        author,
        ts,
        ...NOTHING_YET,
        rows: [],
      };
      this.#acceptances.set(via.proposal, acceptance);
      this.#lastSeqs.set(key, seq);
      if (op === "revert") acceptance.isReverted = true;
      else {
        acceptance[op]++;
        acceptance.rows.push(row);
      }
    }
    this.#read = this.#log.rows.length;
  }
}
