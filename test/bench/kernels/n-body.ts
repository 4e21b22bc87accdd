// Float arithmetic on objects, with a store after every few operations.
const BODY_COUNT = 8;
const STEP_S = 0.001;

class Body {
  x: f64 = 0;
  y: f64 = 0;
  z: f64 = 0;
  vx: f64 = 0;
  vy: f64 = 0;
  vz: f64 = 0;
  mass: f64 = 0;
}

function makeBodies(): Body[] {
  const bodies = new Array<Body>(BODY_COUNT);
  for (let i = 0; i < BODY_COUNT; i++) {
    const body = new Body();
    body.x = f64(i) * 2;
    body.y = f64(i % 3);
    body.z = f64(i % 2);
    body.vy = i === 0 ? 0 : Math.sqrt(40 / body.x);
    body.mass = i === 0 ? 40 : 0.01 * f64(i);
    bodies[i] = body;
  }
  return bodies;
}

function attract(a: Body, b: Body): void {
  const dx = a.x - b.x;
  const dy = a.y - b.y;
  const dz = a.z - b.z;
  const distanceSquared = dx * dx + dy * dy + dz * dz;
  const scale = STEP_S / (distanceSquared * Math.sqrt(distanceSquared));
  a.vx -= dx * b.mass * scale;
  a.vy -= dy * b.mass * scale;
  a.vz -= dz * b.mass * scale;
  b.vx += dx * a.mass * scale;
  b.vy += dy * a.mass * scale;
  b.vz += dz * a.mass * scale;
}

export function run(steps: i32): f64 {
  const bodies = makeBodies();
  for (let step = 0; step < steps; step++) {
    for (let i = 0; i < BODY_COUNT; i++) {
      const body = bodies[i];
      for (let j = i + 1; j < BODY_COUNT; j++) attract(body, bodies[j]);
      body.x += body.vx * STEP_S;
      body.y += body.vy * STEP_S;
      body.z += body.vz * STEP_S;
    }
  }
  return bodies[1].x + bodies[BODY_COUNT - 1].y;
}
