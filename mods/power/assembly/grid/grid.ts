// What is joined to what. It is only a cache of the world, and is read again whenever that changes.
import { catalogue, Entity, Links } from "modyard/sdk";
import { Areas, Electrics } from "../generated";
import { District, DistrictMap } from "./districts";
import { NO_DISTRICT, Node, NodeList, Nodes } from "./nodes";
import { isKnown, Role, Spec, specOf } from "./spec";

const MOST_NEW_CLASSES: i32 = 48;

export class Grid {
  readonly nodes: Nodes;
  /** Those that take part in a network. Most lamps only hang on the mains. */
  readonly wired: NodeList;
  /** Those of them that are on the mains. */
  readonly plugs: NodeList;
  /** The two ends of each link in turn. */
  ends: NodeList = new NodeList(0);
  /** The first position of each run of things of one class. */
  readonly runs: i32[] = [];
  map: DistrictMap = new DistrictMap([]);
  private hasIdle: bool = false;
  private stamp: u32 = 0;
  private reviews: u32 = 0;

  private constructor(length: i32) {
    this.nodes = new Nodes(length);
    this.wired = new NodeList(length);
    this.plugs = new NodeList(length);
  }

  static read(things: Electrics, areas: Areas): Grid {
    const grid = new Grid(things.length);
    grid.readThings(things);
    grid.readLinks();
    grid.readDistricts(areas);
    grid.plugIn();
    return grid;
  }

  /** Takes in each thing's switch and position. False if the grid must be read again. */
  follow(things: Electrics, areas: Areas): bool {
    const nodes = this.nodes;
    if (this.hasIdle || things.length !== nodes.length || Links.stamp !== this.stamp) return false;
    for (let position = 0; things.next(); position++) {
      const node = nodes.at(position);
      if (node.entity !== things.entity) return false;
      node.isWorking = things.switchedOn;
      if (node.x === things.positionX && node.z === things.positionZ) continue;
      if (node.isDistrict) return false;
      node.x = things.positionX;
      node.z = things.positionZ;
      if (node.isOnMains) node.district = this.map.find(node.x, node.z);
    }
    return this.reviewDistrict(areas);
  }

  /** An editor can change a district's keyvalues, so one is read again in each call. */
  private reviewDistrict(areas: Areas): bool {
    const districts = this.map.districts;
    if (areas.length !== districts.length) return false;
    if (districts.length === 0) return true;
    const known = districts[this.reviews++ % districts.length];
    const node = this.nodes.at(known.position);
    return known.hasAreaOf(new District(known.entity, known.position, node.x, node.z));
  }

  private readThings(things: Electrics): void {
    let newClasses = 0;
    let spec: Spec | null = null;
    let lastClass: u32 = 0;
    things.rewind();
    for (let position = 0; things.next(); position++) {
      const document = catalogue.classOf(things.entity);
      if (document.handle !== lastClass) {
        const isReadable = isKnown(document) || ++newClasses <= MOST_NEW_CLASSES;
        spec = isReadable ? specOf(document) : null;
        lastClass = document.handle;
        this.runs.push(position);
      }
      const node = this.nodes.add(position, things.entity);
      if (!spec) {
        node.role = Role.Conductor;
        node.isIdle = this.hasIdle = true;
        continue;
      }
      node.role = spec.role;
      node.drawW = spec.drawW;
      node.supplyW = spec.supplyW;
      node.mainsPort = spec.mainsPort;
      node.isFixed = spec.isFixed;
      node.isOnMains = spec.mainsPort >= 0;
      node.isWorking = things.switchedOn;
      node.x = things.positionX;
      node.z = things.positionZ;
    }
  }

  private readLinks(): void {
    const nodes = this.nodes;
    const entities = new Array<Entity>(nodes.length);
    for (let position = 0; position < nodes.length; position++) {
      entities[position] = nodes.at(position).entity;
    }
    this.stamp = Links.stamp;
    const links = Links.among(entities);
    this.ends = new NodeList(2 * links.length);
    for (let index = 0; index < links.length; index++) {
      const link = links.at(index);
      if (link.a >= 0) attach(nodes.at(link.a), link.portA);
      if (link.b >= 0) attach(nodes.at(link.b), link.portB);
      if (link.a < 0 || link.b < 0) continue;
      this.ends.push(nodes.at(link.a));
      this.ends.push(nodes.at(link.b));
    }
  }

  private readDistricts(areas: Areas): void {
    const districts: District[] = [];
    while (areas.next()) {
      const position = this.nodes.positionOf(areas.entity);
      const node = this.nodes.at(position);
      if (node.isIdle) continue;
      node.isDistrict = true;
      districts.push(new District(node.entity, position, node.x, node.z));
    }
    this.map = new DistrictMap(districts);
  }

  /** A thing with no link is on the mains where it stands or, if it can move, on its own battery. */
  private plugIn(): void {
    for (let position = 0; position < this.nodes.length; position++) {
      const node = this.nodes.at(position);
      const isLone = !node.isLinked && node.role !== Role.Source;
      if (isLone && node.isFixed) node.isOnMains = true;
      node.isWired = node.isLinked || node.isDistrict || node.role !== Role.Consumer;
      const isInDistrict = node.isOnMains && !node.isDistrict;
      node.district = isInDistrict ? this.map.find(node.x, node.z) : NO_DISTRICT;
      if (node.isWired) this.wired.push(node);
      if (node.isWired && node.isOnMains) this.plugs.push(node);
    }
  }
}

function attach(node: Node, port: i32): void {
  node.isLinked = true;
  if (port === node.mainsPort) node.isOnMains = false;
}
