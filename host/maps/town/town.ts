// Generates the files of the `ncl` mod that are not kept in `content/ncl`.
import type { BaseDocument } from "../../../kernel/formats/documents.ts";
import { fleetModels } from "../fleet/fleet.ts";
import { documentText } from "../map-draft.ts";
import type { Paint } from "../mesh/materials.ts";
import { writeGlb, writeScenery } from "../mesh/write-glb.ts";
import { SHARED_TEXTURES } from "../textures/shared.ts";
import { buildBank } from "./bank.ts";
import { BANK_DRAWINGS } from "./bank-props.ts";
import { buildChurch } from "./church.ts";
import { ELECTRIC_DRAWINGS } from "./electrics.ts";
import { buildGrid } from "./grid.ts";
import { FLAGS, GRASS, layBlock, SETTS } from "./ground.ts";
import { buildMetro } from "./metro.ts";
import { BRIDGE, networkEntries, streetsOf } from "./network.ts";
import { buildGreen } from "./open-ground.ts";
import { buildOutskirts } from "./outskirts.ts";
import { buildPark } from "./park.ts";
import { parkVehicles } from "./parking.ts";
import { type Block, planBlocks, TIDE_M, TOWN_NAME, WATER_Y } from "./plan.ts";
import { buildField } from "./playing-field.ts";
import { node, propModels } from "./props.ts";
import { buildRiverside } from "./riverside.ts";
import { buildShops } from "./shops.ts";
import { impactSounds } from "./sounds.ts";
import { furnishSpawn } from "./spawn.ts";
import { buildStreet } from "./streets.ts";
import { buildTerraces } from "./terraces.ts";
import { placeTownsfolk } from "./townsfolk.ts";
import { buildWarehouses } from "./warehouses.ts";
import { Works } from "./works.ts";

export const TOWN_SEED = 1887;
const SCENERY_FILE = "generated/town.glb";
const CHURCHES = ["St Oswin's Church", "St Ebba's Church"];

const SURFACES: Record<Block["use"], Paint> = {
  terraces: SETTS,
  warehouses: SETTS,
  shops: FLAGS,
  bank: FLAGS,
  church: GRASS,
  park: GRASS,
  field: GRASS,
  green: GRASS,
  metro: GRASS,
};

export function buildTown(seed: number): Works {
  const works = new Works(seed);
  const blocks = planBlocks();
  const used = (...uses: Block["use"][]): Block[] => blocks.filter(({ use }) => uses.includes(use));
  for (const block of blocks) layBlock(works, block, SURFACES[block.use]);
  buildTerraces(works, used("terraces"));
  buildShops(works, used("shops", "bank"));
  buildMetro(works, used("metro"));
  for (const block of used("bank")) buildBank(works, block);
  for (const [n, block] of used("church").entries()) buildChurch(works, block, CHURCHES[n]);
  for (const block of used("warehouses")) buildWarehouses(works, block);
  for (const block of used("park")) buildPark(works, block);
  for (const block of used("field")) buildField(works, block);
  for (const block of used("green")) buildGreen(works, block);
  buildRiverside(works);
  buildOutskirts(works);

  const streets = streetsOf(blocks);
  for (const street of streets) buildStreet(works, street);
  works.registry.push(...networkEntries([...streets, BRIDGE]));
  furnishSpawn(works);
  buildGrid(works, blocks);
  placeTownsfolk(works);
  parkVehicles(works, streets);
  return works;
}

function baseDocument(works: Works): BaseDocument {
  return {
    format: 1,
    kind: "base",
    id: "ncl:world/town",
    title: `${TOWN_NAME}, an invented district`,
    attribution:
      "Invented, after Heaton in Newcastle upon Tyne. It is generated from no map, and its " +
      "streets and businesses are not real ones. Signs use the typefaces Oswald and Libre " +
      "Baskerville (SIL Open Font License 1.1).",
    scenery: [SCENERY_FILE],
    spawns: [0, -2, 2].flatMap((x) => [0, 3, 6].map((z) => ({ position: [x, 0, z], yawRad: 0 }))),
    respawnBelowM: WATER_Y - TIDE_M - 0.8,
    ...works.contents,
  };
}

/** By path in the mod. */
export async function townFiles(seed = TOWN_SEED): Promise<Map<string, Uint8Array | string>> {
  const works = buildTown(seed);
  const textures = { ...SHARED_TEXTURES, lettering: () => works.lettering.texture() };
  const files = new Map<string, Uint8Array | string>([
    ["generated/town.json", documentText(baseDocument(works))],
    [SCENERY_FILE, await writeScenery(works.scenery.nodes, textures)],
  ]);
  for (const [name, nodes] of propModels())
    files.set(`generated/${name}.glb`, await writeGlb(nodes));
  for (const [name, draw] of Object.entries({ ...ELECTRIC_DRAWINGS, ...BANK_DRAWINGS }))
    files.set(`generated/${name}.glb`, await writeGlb([node("Body", draw)]));
  for (const [name, { nodes, colour }] of fleetModels())
    files.set(`generated/${name}.glb`, await writeGlb(nodes, colour));
  for (const [name, bytes] of impactSounds()) files.set(`generated/${name}.wav`, bytes);
  return files;
}
