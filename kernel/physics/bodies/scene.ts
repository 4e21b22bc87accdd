import { NO_ENTITY } from "../../entities/entity-store.ts";
import { TICKS_PER_SECOND } from "../../schedule/system.ts";
import { engineFrom } from "../engine/audit.ts";
import { Engine, type PairFilter } from "../engine/engine.ts";
import { FIRST_HANDLE, type Handle, NO_HANDLE, slotOf } from "../engine/handles.ts";
import { addJoint, removeJoint } from "../engine/joints.ts";
import { Probe } from "../engine/probe.ts";
import { clusterFrom, negligibleContactN } from "../joints/cluster.ts";
import type { Link, LinkPlan } from "../joints/link.ts";
import type { TerrainPlan } from "../plans/terrain.ts";
import type { ContactBudget } from "./contact-budget.ts";
import { byEntityThenIndex, type Part, type Solid } from "./part.ts";

/** A contact that changes a part's speed by less than this in a step is no impact. */
const QUIET_CHANGE_MS = 0.75;
const AT_REST_AT_ORIGIN = [0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0];

/** The engine, and which of its handles is which part. Nothing else adds to it or removes from it. */
export class Scene {
  readonly engine: Engine;
  readonly probe: Probe;
  /** What joints to the world hold on to. */
  readonly worldBody: Handle;
  readonly terrainCount: number;
  readonly #budget: ContactBudget;
  readonly #solids: (Solid | undefined)[];
  readonly #parts: (Part | undefined)[] = [undefined];
  /** Parts whose links have changed since the last step. */
  readonly #relinked = new Set<Part>();

  constructor(terrain: readonly TerrainPlan[], budget: ContactBudget, saved?: Uint8Array) {
    this.#budget = budget;
    const mayMeet: PairFilter = (a, b) => budget.admits(this.solidAt(a), this.solidAt(b));
    this.engine = saved ? engineFrom(saved, mayMeet) : new Engine(undefined, mayMeet);
    this.terrainCount = terrain.length;
    this.probe = new Probe(this.engine);
    this.worldBody = saved ? FIRST_HANDLE : this.engine.addBody("static", AT_REST_AT_ORIGIN);
    // They are the first colliders, so each one's slot is its position here.
    this.#solids = terrain.map(({ material, shape, pose }) => {
      return { entity: NO_ENTITY, index: 0, material, shape, colliderPose: pose };
    });
    if (saved) return;
    for (const plan of terrain) this.engine.addCollider({ ...plan, isTerrain: true });
    this.reveal();
  }

  step(): void {
    this.#budget.renew();
    this.engine.step();
  }

  /** Lets queries find what has been added since the last step. */
  reveal(): void {
    this.#budget.renew();
    this.engine.reveal();
  }

  solidAt(collider: Handle): Solid {
    return this.#solids[slotOf(collider)] as Solid;
  }

  partAt(body: Handle): Part | undefined {
    return this.#parts[slotOf(body)];
  }

  add(part: Part): void {
    const { carrier, isCarried } = part;
    if (!isCarried) part.body = this.engine.addBody(part.kind, part.lanes);
    const plan = isCarried ? { ...part.plan, mass: undefined } : part.plan;
    part.collider = this.engine.addCollider(plan, carrier.kind, carrier.body);
    part.reportsAboveN = Infinity;
    this.adopt(part);
  }

  /** For one whose carrier is in the engine already. */
  addCarried(part: Part): void {
    const { carrier } = part;
    this.add(part);
    if (carrier.isDynamic) this.engine.reportContactsAbove(part.collider, carrier.reportsAboveN);
  }

  /** Its carrier stays. */
  removeCarried(part: Part): void {
    this.engine.removeCollider(part.collider);
    this.remove(part);
  }

  /** For a part that the engine holds already. */
  adopt(part: Part): void {
    this.#solids[slotOf(part.collider)] = part;
    if (!part.isInEngine) return;
    this.#parts[slotOf(part.body)] = part;
    this.#relinked.add(part);
  }

  /** A carried part goes only with its carrier, whose body takes the collider with it. */
  remove(part: Part): void {
    if (!part.isSolid) return;
    for (const link of part.links) this.unlink(link);
    if (part.isInEngine) {
      this.engine.removeBody(part.body);
      this.#parts[slotOf(part.body)] = undefined;
    }
    this.#solids[slotOf(part.collider)] = undefined;
    this.#relinked.delete(part);
    Object.assign(part, {
      body: NO_HANDLE,
      collider: NO_HANDLE,
      isAwake: false,
      cluster: undefined,
    });
  }

  /** Given a handle, the engine holds it already. */
  link(plan: LinkPlan, handle?: Handle): Link {
    const [a, b] = plan.ends.map((part) => part?.body ?? this.worldBody);
    const link = { ...plan, handle: handle ?? addJoint(this.engine, plan.constraint, a, b) };
    this.#changeLinks(link, (links) => [...links, link].sort((x, y) => x.order - y.order));
    return link;
  }

  unlink(link: Link): void {
    removeJoint(this.engine, link.handle);
    this.#changeLinks(link, (links) => links.filter((other) => other !== link));
  }

  /** Brings clusters up to date, and with them which contacts the engine reports. */
  regroup(): void {
    if (this.#relinked.size === 0) return;
    for (const start of [...this.#relinked].sort(byEntityThenIndex)) {
      if (!this.#relinked.has(start) || !start.isDynamic) continue;
      const cluster = clusterFrom(start);
      for (const part of cluster.parts) {
        this.#relinked.delete(part);
        part.cluster = cluster.breakable.length > 0 ? cluster : undefined;
        const impactN = part.massKg * QUIET_CHANGE_MS * TICKS_PER_SECOND;
        const aboveN = Math.min(impactN, negligibleContactN(cluster));
        if (aboveN !== part.reportsAboveN) this.#reportAbove(part, aboveN);
      }
    }
    this.#relinked.clear();
  }

  #reportAbove(part: Part, forceN: number): void {
    const family =
      part.index === 0 && part.assembly?.blueprint.isFused ? part.assembly.parts : [part];
    for (const { carrier, isSolid, collider } of family) {
      if (carrier === part && isSolid) this.engine.reportContactsAbove(collider, forceN);
    }
    part.reportsAboveN = forceN;
  }

  #changeLinks({ ends }: Link, change: (links: Link[]) => Link[]): void {
    for (const part of ends) {
      if (!part) continue;
      part.links = change(part.links);
      this.#relinked.add(part);
    }
  }
}
