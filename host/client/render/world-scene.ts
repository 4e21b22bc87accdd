// A world as a three.js scene and a camera. Nothing here needs a graphics card.
import { type Mesh, Scene, Vector3 } from "three";
import type { Held } from "../../../kernel/present/effects.ts";
import type { Frame } from "../../runtime/frames/frame.ts";
import { FIELD_DEFAULTS, type FieldValues } from "../../runtime/frames/shown-fields.ts";
import { Air } from "./air/uniforms.ts";
import type { Library } from "./assets/library.ts";
import { Batches } from "./batches.ts";
import { CameraRig, type Subject, type View } from "./camera/camera-rig.ts";
import type { Mount } from "./camera/chase.ts";
import { Obstacles } from "./camera/obstacles.ts";
import { ThingDrawer } from "./draw-things.ts";
import { Effects } from "./effects/effects.ts";
import { Fields } from "./fields/fields.ts";
import { LampGrid } from "./lamps/lamp-grid.ts";
import { type Lamp, lampsNear } from "./lamps/lamps.ts";
import { type Solid, solidsOf } from "./land/collider-geometry.ts";
import { buildGround, keepUnder } from "./land/ground.ts";
import { Ponds } from "./land/ponds.ts";
import { Scenery } from "./land/scenery.ts";
import { Forms } from "./looks/forms.ts";
import type { Look } from "./looks/look.ts";
import { Looks } from "./looks/looks.ts";
import { Surfaces } from "./looks/surfaces.ts";
import { PlaybackClock } from "./motion/playback-clock.ts";
import { type Placed, Things } from "./motion/things.ts";
import { Garments } from "./people/garments.ts";
import { People } from "./people/people.ts";
import type { Quality } from "./quality.ts";
import { Weathering } from "./weathering/weathering.ts";

const EYE_HEIGHT_M = 1.65;
/** A frame that is further than this from the last one follows a jump in time. */
const JUMP_TICKS = 60;

/** What is drawn, for finding what is under a pointer. */
export type Sights = Pick<WorldScene, "obstacles" | "shownTick" | "placed" | "lookOf" | "people">;

export class WorldScene {
  readonly scene = new Scene();
  readonly rig: CameraRig;
  readonly obstacles: Obstacles;
  readonly air = new Air();
  readonly fields = new Fields();
  /** The fields where the camera is, the lamps round it, and what the player rides: as last drawn. */
  weather: FieldValues = FIELD_DEFAULTS;
  lamps: Lamp[] = [];
  mount: Mount | undefined;
  readonly #library: Library;
  readonly #solids: Solid[];
  readonly scenery: Scenery;
  readonly #ground: Mesh | undefined;
  readonly #clock = new PlaybackClock();
  readonly #looks = new Looks();
  readonly #things = new Things((thing) => this.#looks.of(thing));
  readonly #batches = new Batches();
  readonly #drawer: ThingDrawer;
  readonly people = new People(this.#things, this.#batches);
  #effects = new Effects();
  readonly #lampGrid = new LampGrid(this.air);
  readonly #weathering = new Weathering(this.air);
  readonly #ponds: Ponds;
  #held: Held[] = [];
  #latestTick = 0;
  #shownTick = 0;

  /** Run each of `steps` before drawing. */
  static async create(library: Library): Promise<WorldScene> {
    return new WorldScene(library, await solidsOf(library));
  }

  private constructor(library: Library, solids: Solid[]) {
    this.#library = library;
    this.#solids = solids;
    this.scenery = new Scenery(library);
    this.#ponds = new Ponds(library.content, this.#things);
    this.#weathering.addScenery(this.#ponds.sample);
    this.#ground = buildGround(library.content);
    const forms = new Forms((decal) => this.#effects.liveryOf(decal));
    this.#drawer = new ThingDrawer(this.#batches, forms, library.report);
    this.obstacles = new Obstacles(solids, this.#ground !== undefined);
    this.rig = new CameraRig(this.obstacles);
    this.scene.add(this.scenery.group, this.#batches.group, this.people.crowd.group);
    if (this.#ground) this.scene.add(this.#ground);
  }

  steps(): (() => Promise<void>)[] {
    const surfaces = new Surfaces(this.#library);
    return [
      ...this.#looks.steps(this.#library, surfaces),
      ...this.#effects.steps(this.#library, this.air),
      ...this.people.garments.steps(this.#library),
      async () => {
        await this.scenery.load(surfaces, this.#solids);
        this.#weathering.addScenery(this.scenery.group);
        if (this.#ground) this.#weathering.addScenery(this.#ground);
      },
    ];
  }

  async redress(library: Library, mods: string[]): Promise<void> {
    const effects = new Effects();
    const looks = this.#looks.stepsAgain(library, new Surfaces(library), mods);
    const garments = new Garments();
    const steps = [...looks, ...effects.steps(library, this.air), ...garments.steps(library)];
    for (const step of steps) await step();
    this.people.garments = garments;
    this.#effects = effects;
    this.#things.lookAgain();
    this.#batches.release();
  }

  apply(frame: Frame, receivedMs: number): void {
    this.#clock.arrived(frame.tick, receivedMs);
    this.#things.apply(frame, this.#latestTick);
    this.people.apply(frame, this.#latestTick);
    this.#ponds.apply(frame);
    this.fields.apply(frame.fields);
    if (Math.abs(frame.tick - this.#latestTick) > JUMP_TICKS) this.#effects.skip();
    for (const shot of frame.oneShots) this.#effects.start(shot);
    this.#held = frame.held;
    this.#latestTick = frame.tick;
  }

  /** Drops the particles that have been started, which age only as they are drawn. */
  skipEffects(): void {
    this.#effects.skip();
  }

  get shownTick(): number {
    return this.#shownTick;
  }

  placed(entity: number): Placed | undefined {
    return this.#things.get(entity);
  }

  lookOf(classId: string, variant: string | undefined): Look | undefined {
    return this.#looks.of({ classId, variant });
  }

  /** As last drawn. */
  positionOf(entity: number): Vector3 | undefined {
    const track = this.#things.get(entity)?.root;
    const position = track?.hasPose ? track.at(this.#shownTick).position : undefined;
    return this.people.positionOf(entity) ?? position;
  }

  update(nowMs: number, elapsedS: number, view: View, quality: Quality): void {
    const tick = this.#clock.tickAt(nowMs);
    this.#shownTick = tick;
    const { camera } = this.rig;
    const subject = this.people.subject(view.player, tick) ?? this.#onlooker();
    if (view.from) this.rig.standAt(view.from, subject.eye);
    else this.rig.follow(subject, view, elapsedS);
    this.mount = subject.mount;
    this.weather = this.fields.at(camera.position);
    this.scenery.showFrom(camera.position, quality.sight);
    if (this.#ground) keepUnder(this.#ground, camera.position);
    this.lamps = lampsNear(camera.position, this.#things.visible, this.#held, tick);
    this.#lampGrid.update(this.lamps, camera.position);

    this.#batches.clear();
    this.#drawer.draw(this.#things.visible, tick, camera, this.people.entities);
    this.people.draw(tick, elapsedS, view, this.rig);
    this.#ponds.draw(this.#batches, tick, this.weather.water_rise);
    this.#effects.blow(this.weather);
    this.#effects.draw(this.#batches, this.#held, elapsedS, camera);
    this.#batches.upload();
    this.#weathering.addThings(this.#batches.group);
    this.#weathering.addThings(this.people.crowd.group);
  }

  #onlooker(): Subject {
    const [x, y, z] = this.#library.content.base?.spawns?.[0]?.position ?? [0, 0, 0];
    return { eye: new Vector3(x, y + EYE_HEIGHT_M, z), speedMs: 0 };
  }
}
