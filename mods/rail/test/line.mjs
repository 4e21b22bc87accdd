// An empty plane to lay track on, and a driver who has only a player's controls.
import assert from "node:assert/strict";
import { scenario } from "modyard/testing";

export const G = 9.81;
export const ABOUT_TURN = [0, 1, 0, 0];
/** The yard's wagon weighs 10 t, pulls and brakes with 25 kN, and has 1% of its weight against it. */
export const WAGON = "yard:vehicle/wagon";
export const ROLLING_MS2 = 0.01 * G;

export function openYard() {
  return scenario({ with: ["test/yard", "test/mains", "test/vandal"] });
}

export function near(actual, expected, tolerance) {
  assert.ok(
    Math.abs(actual - expected) <= tolerance,
    `${actual} is not ${expected} ± ${tolerance}`,
  );
}

export function lay(world, piece, position, kv, rotation) {
  return world.place(`core:rail/${piece}`, { position, rotation, kv, owner: "yard" });
}

/** From 40 m south of the origin to that far north of it. */
export function layStraight(world, lengthM, kv) {
  const path = [
    [0, 0, 40],
    [0, 0, -lengthM],
  ];
  return lay(world, "track", [0, 0, 0], { path, ...kv });
}

/** A circle that leaves the origin northwards, and bends to the left. */
export function layCircle(world, radiusM) {
  const path = Array.from({ length: 25 }, (_, n) => {
    const angleRad = (n * Math.PI) / 12;
    return [radiusM * (Math.cos(angleRad) - 1), 0, -radiusM * Math.sin(angleRad)];
  });
  return lay(world, "track", [0, 0, 0], { path });
}

export class Car {
  constructor(world, { classId = WAGON, ...placement } = {}) {
    this.world = world;
    this.entity = world.place(classId, placement);
    world.stepUntil(() => world.entities("rail:car").includes(this.entity), 60);
    world.step();
  }

  get state() {
    return this.world.get(this.entity, "rail:car");
  }

  get position() {
    return this.world.get(this.entity, "transform").position;
  }

  get northM() {
    return -this.position[2];
  }

  /** As its body moves, whatever the mod believes. */
  get speedMs() {
    return Math.hypot(...this.world.get(this.entity, "dynamics").velocity);
  }

  /** Gives a player who has got into its cab, and shut the doors. */
  board() {
    const [x, y, z] = this.position;
    const player = this.world.join("Driver", { position: [x - 2, y, z - 3] });
    player.lookAt([x, y + 0.3, z - 3]);
    this.world.step();
    player.press("use");
    this.world.step(2);
    assert.equal(player.seat, this.entity);
    player.press("jump");
    this.world.stepUntil(() => this.state.doors === 0, 120);
    return player;
  }

  /** Gives the ticks that it took. */
  runUntil(condition, maxTicks) {
    const start = this.world.tick;
    this.world.stepUntil(() => condition(this.state), maxTicks);
    return this.world.tick - start;
  }
}

/** Gives a function that counts how often an entity has fired an output. */
export function countOutput(world, entity, output) {
  world.fire(entity, "AddOutput", `${output} !self:FireUser1`);
  return () => world.io.filter((row) => row.output === output).length;
}
