// The Metro as data: its registry entries, and the track, stations, signals and train that a mod runs.
import type { Vec3 } from "../../../kernel/space/pose.ts";
import { FACING, type Frame } from "../mesh/frame.ts";
import type { Span } from "../mesh/pen.ts";
import { KERB_M, METRO_Z, middleOf, TOWN_NAME } from "./plan.ts";
import type { Works } from "./works.ts";

export const LINE: Span = [-450, 450];
export const TRACK_ZS = [-1.8, 1.8];
export const RAIL_Y = 0.28;
export const STATIONS = [
  { id: "STATION-MILLGATE", name: "Millgate", x: -145 },
  { id: "STATION-OUSETON", name: `${TOWN_NAME} East`, x: 330 },
];

const LIMIT_MS = 16;
const DWELL_S = 15;
const CAR_M = 14;
/** From the middle of the line, to just clear of a passing train. */
const LINESIDE_M = 3.6;
/** From a station's middle, to beyond its ramps and footpaths. */
const SIGNAL_M = 47;
/** A class faces -z, so these are the opposites of a facade's. */
const HEADING = { east: FACING.west, west: FACING.east };

function beside(x: number, z: number, yawRad = 0, y = RAIL_Y): Frame {
  return { origin: [x, y, METRO_Z + z], yawRad };
}

function registerLine(works: Works): void {
  const at = (x: number, z = 0): Vec3 => [x, RAIL_Y, METRO_Z + z];
  const stops = [
    { id: "BUFFERS-WEST", kind: "buffers", x: LINE[0] },
    ...STATIONS.map((station) => ({ ...station, kind: "station" })),
    { id: "BUFFERS-EAST", kind: "buffers", x: LINE[1] },
  ];
  for (const [n, { x, ...stop }] of stops.entries()) {
    works.registry.push({ ...stop, position: [...at(x)] });
    const before = stops[n - 1];
    // Trains keep left, so the northern track runs east.
    for (const z of before ? TRACK_ZS : []) {
      const [from, to] = z < 0 ? [before, stops[n]] : [stops[n], before];
      works.registry.push({
        id: `METRO-${z < 0 ? "EAST" : "WEST"}-${n}`,
        kind: "railway",
        name: "Metro",
        position: [...at((from.x + to.x) / 2, z)],
        route: {
          from: from.id,
          to: to.id,
          path: [[...at(from.x, z)], [...at(to.x, z)]],
          oneWay: true,
        },
      });
    }
  }
}

/** Each station feeds the overhead line as far as halfway to the other. */
function layTrack(works: Works, z: number): void {
  const path = LINE.map((x) => [x, 0, 0]);
  const track = { path, limitMs: LIMIT_MS, drawn: false };
  works.placeClass("core:rail/track", "METRO", beside(0, z), track);

  const side = Math.sign(z) * LINESIDE_M;
  const halfway = middleOf([STATIONS[0].x, STATIONS[1].x]);
  for (const [n, { id, name, x }] of STATIONS.entries()) {
    works.placeClass("core:rail/station", id, beside(x, side), { title: name, dwellS: DWELL_S });
    const section = { lengthM: Math.abs(halfway - LINE[n]) };
    works.placeClass("ncl:rail/overhead", id, beside(middleOf([LINE[n], halfway]), z), section);
    const [signalX, heading] =
      x < halfway ? [x + SIGNAL_M, HEADING.east] : [x - SIGNAL_M, HEADING.west];
    works.placeClass("ncl:rail/signal", id, beside(signalX, side, heading, KERB_M));
  }
}

/** One train shuttles on the northern track, and the southern is left free for a mod's. */
export function layLine(works: Works): void {
  registerLine(works);
  for (const z of TRACK_ZS) layTrack(works, z);
  for (const [end, heading] of [
    [1, HEADING.east],
    [-1, HEADING.west],
  ]) {
    const frame = beside(STATIONS[0].x + (end * CAR_M) / 2, TRACK_ZS[0], heading);
    works.placeClass("ncl:vehicle/metro-car", "METRO", frame, { service: true });
  }
}
