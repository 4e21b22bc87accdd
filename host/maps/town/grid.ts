// The town's electricity: a substation by the Metro, and a feeder pillar for each district and station.
import { fence } from "../features/railings.ts";
import { FACING, type Frame, within } from "../mesh/frame.ts";
import { grounded, paint } from "../mesh/materials.ts";
import type { Span } from "../mesh/pen.ts";
import { ALL_SIDES, around, box } from "../mesh/shapes.ts";
import { MADE_OF } from "../site.ts";
import { STATIONS, TRACK_ZS } from "./metro-line.ts";
import { AVENUE_HALF_M, type Block, KERB_M, METRO_Z, middleOf, PAVEMENT_M } from "./plan.ts";
import type { Works } from "./works.ts";

export const SUBSTATION_X: Span = [2, 20];
const SUBSTATION = "SUBSTATION";
const YARD_DEPTH_M = 8;
const GATE_M = 3;
const FENCE_M = 2.2;
const PILLAR = "ncl:power/feeder-pillar";

interface Band {
  z: Span;
  /** Its three districts meet this far west and east of the middle, between avenues. */
  middleHalfM: number;
  /** Each district's name, and a point in the block on whose western pavement its pillar stands. */
  districts: [name: string, x: number, z: number][];
}

const EDGE_M = 512;
const BANDS: Band[] = [
  {
    z: [-EDGE_M, -176],
    middleHalfM: 176,
    districts: [
      ["MOOR", -300, -310],
      ["HAZELRIGG", 40, -310],
      ["EASTFIELD", 330, -310],
    ],
  },
  {
    z: [-176, -48],
    middleHalfM: 272,
    districts: [
      ["BURNSIDE", -300, -145],
      ["COLLIER", 40, -116],
      ["ROWAN", 330, -145],
    ],
  },
  {
    z: [-48, 176],
    middleHalfM: 144,
    districts: [
      ["CHEVIOT", -280, 50],
      ["PARKSIDE", 1, -25.5],
      ["SIMONSIDE", 360, 50],
    ],
  },
  {
    z: [176, EDGE_M],
    middleHalfM: 144,
    districts: [
      ["ROPERY", -280, 250],
      ["QUAYSIDE", 1, 250],
      ["KEEL", 240, 250],
    ],
  },
];

/** Its origin is the middle of its gate, which faces Station Road. */
function buildYard(works: Works, frame: Frame): void {
  const site = works.site(frame);
  const halfM = (SUBSTATION_X[1] - SUBSTATION_X[0]) / 2;
  site.shell.level(paint("gravel"), [-halfM, halfM], [-YARD_DEPTH_M, 0], 0.03);
  fence(site.at([0, 0, -YARD_DEPTH_M]), [-halfM, halfM], FENCE_M);
  fence(site, [-halfM, -GATE_M / 2], FENCE_M);
  fence(site, [GATE_M / 2, halfM], FENCE_M);
  for (const x of [-halfM, halfM]) {
    fence(site.at([x, 0, -YARD_DEPTH_M / 2], FACING.east), around(0, YARD_DEPTH_M), FENCE_M);
    for (const z of [-YARD_DEPTH_M, 0]) {
      const pier: [Span, Span, Span] = [around(x, 0.45), [0, FENCE_M + 0.2], around(z, 0.45)];
      box(site.shell, grounded(paint("brick")), ...pier);
      site.solidBox(MADE_OF.brick, ...pier);
    }
  }
  const board = site.at([-4, 1.5, 0.06]).trim;
  box(board, paint("plain", 0xf2c81c), around(0, 2.6), around(0, 0.5), [-0.03, 0], ALL_SIDES);
  const words = { face: "sans", hex: 0x18181a, heightM: 0.22, maxWidthM: 2.4 } as const;
  works.lettering.write(board, { ...words, text: "Danger of death" });
  works.placeClass("ncl:power/gate", SUBSTATION, within(frame, [0, 0, -0.2]));
}

/** Gives the id of its main switch, through which everything else is fed. */
function buildSubstation(works: Works): string {
  const frame: Frame = { origin: [middleOf(SUBSTATION_X), KERB_M, METRO_Z + 15], yawRad: 0 };
  const position: [number, number, number] = [...frame.origin];
  works.registry.push({ id: SUBSTATION, kind: "place", name: "The substation", position });
  buildYard(works, frame);
  const main = works.placeClass(PILLAR, SUBSTATION, within(frame, [7, 0, -5]));
  for (const x of [-6, -2, 2]) {
    const spot = within(frame, [x, 0, -5.5]);
    works.link(works.placeClass("ncl:power/transformer", SUBSTATION, spot), main);
  }
  return main;
}

function onPavement(blocks: readonly Block[], x: number, z: number): Frame {
  const holds = (span: Span, at: number): boolean => span[0] <= at && at < span[1];
  const block = blocks.find((one) => holds(one.x, x) && holds(one.z, z)) as Block;
  const backM = AVENUE_HALF_M + PAVEMENT_M - 0.3;
  return { origin: [block.x[0] + backM, KERB_M, z], yawRad: FACING.west };
}

/** Call it after the Metro is built. Lamps and signs need no links: each is on its district's mains. */
export function buildGrid(works: Works, blocks: readonly Block[]): void {
  const main = buildSubstation(works);
  const feeder = (anchor: string, frame: Frame): string => {
    const pillar = works.placeClass(PILLAR, anchor, frame);
    works.link(main, pillar);
    return pillar;
  };

  for (const { z, middleHalfM, districts } of BANDS) {
    const edges = [-EDGE_M, -middleHalfM, middleHalfM, EDGE_M];
    for (const [n, [name, ...near]] of districts.entries()) {
      const x: Span = [edges[n], edges[n + 1]];
      const middle: Frame = { origin: [middleOf(x), 0, middleOf(z)], yawRad: 0 };
      const size = { widthM: x[1] - x[0], lengthM: z[1] - z[0] };
      const district = works.placeClass("ncl:power/district", `GRID-${name}`, middle, size);
      works.link(feeder(`GRID-${name}`, onPavement(blocks, ...near)), district);
    }
  }
  for (const { id, x } of STATIONS) {
    const pillar = feeder(id, { origin: [x + 36, KERB_M, METRO_Z + 15], yawRad: 0 });
    for (const n of TRACK_ZS.keys()) works.link(pillar, `gen#${id}.overhead.${n + 1}`);
  }
}
