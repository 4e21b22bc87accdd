import { Player, present, Vec3 } from "modyard/sdk";
import { network } from "../track/network";
import { Spline, STEPS_PER_SPAN } from "../track/spline";

const HALF_GAUGE_M: f32 = 0.75;
const RAIL_M: f32 = 0.07;
const STEEL = new Vec3(0.06, 0.055, 0.05);
const SEEN_M: f32 = 150;
/** A mod may hold only so many effects, and each span takes eight. */
const MAX_SPANS: i32 = 44;
const MAX_VIEWERS: i32 = 8;
const STEPS_PER_LINE: i32 = 2;

/** The spans near the first few players. */
export function drawRails(players: Player[]): void {
  const viewers: Vec3[] = [];
  let spansLeft = MAX_SPANS;
  for (let index = 0; index < network.tracks.length; index++) {
    const track = network.tracks[index];
    if (!track.piece.isDrawn) continue;
    while (viewers.length < min(players.length, MAX_VIEWERS))
      viewers.push(players[viewers.length].position);
    for (let span = 0; span < track.spline.points.length - 1; span++) {
      if (!isSeen(track.spline, span, viewers)) continue;
      drawSpan(track.spline, span);
      if (--spansLeft === 0) return;
    }
  }
}

function isSeen(spline: Spline, span: i32, viewers: Vec3[]): bool {
  const start = spline.points.get(span);
  const reachM = SEEN_M + start.distanceTo(spline.points.get(span + 1));
  for (let index = 0; index < viewers.length; index++) {
    if (viewers[index].distanceTo(start) < reachM) return true;
  }
  return false;
}

function drawSpan(spline: Spline, span: i32): void {
  for (let step = 0; step < STEPS_PER_SPAN; step += STEPS_PER_LINE) {
    const first = span * STEPS_PER_SPAN + step;
    const from = spline.pointAtStep(first as f32);
    const to = spline.pointAtStep((first + STEPS_PER_LINE) as f32);
    const across = to.subtract(from).cross(Vec3.UP).normalised().scale(HALF_GAUGE_M);
    present.line(from.add(across), to.add(across), STEEL, RAIL_M);
    present.line(from.subtract(across), to.subtract(across), STEEL, RAIL_M);
  }
}
