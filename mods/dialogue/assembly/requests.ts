// What speakers have been asked to say. Each mod may have only so many waiting, so none can crowd out another.
import { Entity, Quota, Signals } from "modyard/sdk";
import { effort } from "./effort";
import { Speaker } from "./generated";
import { setFact } from "./state/memory";

const MAX_WAITING_PER_MOD = 32;
const MAX_FACTS_PER_MOD = 8;
const MAX_ID_BYTES = 128;
const FUEL_TO_FIND_OWNER = 900;
const FUEL_TO_HEAR = 6000;

class Fact {
  constructor(
    readonly speaker: Entity,
    readonly text: string,
  ) {}
}

export class Request {
  constructor(
    readonly speaker: Entity,
    /** A line's id or a concept's. */
    readonly wanted: string,
    /** None if it has waited, since an activator can be passed on only in the tick that it is heard. */
    readonly activator: Entity,
  ) {}
}

export class Requests {
  /** By speaker. A later request replaces an earlier one. */
  private readonly bySpeaker: Map<u32, Request> = new Map<u32, Request>();
  private readonly quota: Quota = new Quota(MAX_WAITING_PER_MOD);

  get all(): Request[] {
    return this.bySpeaker.values();
  }

  resume(speaker: Entity): void {
    if (!this.admits(speaker)) return;
    effort.add(FUEL_TO_HEAR);
    this.add(speaker, Speaker.of(speaker).wanted, Entity.NONE);
  }

  /** Stops once that much effort has been spent. Facts cost most, so they are left till last. */
  hear(signals: Signals, spent: i32): void {
    const facts: Fact[] = [];
    const factQuota = new Quota(MAX_FACTS_PER_MOD);
    while (effort.spent < spent && signals.next()) {
      const speaker = signals.entity;
      if (!this.admits(speaker) || !Speaker.isOn(speaker)) continue;
      const text = signals.text;
      effort.add(FUEL_TO_HEAR);
      if (signals.port === "SetFact") {
        if (factQuota.take(speaker)) facts.push(new Fact(speaker, text));
      } else if (String.UTF8.byteLength(text) <= MAX_ID_BYTES) {
        this.add(speaker, text, signals.activator);
      }
    }
    for (let index = 0; index < facts.length && effort.spent < spent; index++) {
      setFact(facts[index].speaker, facts[index].text);
    }
  }

  private admits(speaker: Entity): bool {
    effort.add(FUEL_TO_FIND_OWNER);
    return this.quota.take(speaker);
  }

  private add(speaker: Entity, wanted: string, activator: Entity): void {
    this.bySpeaker.set(speaker.id, new Request(speaker, wanted, activator));
  }
}
