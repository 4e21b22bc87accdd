import { CELLS_PER_TILE } from "../../../kernel/fields/field-grid.ts";
import { invalid } from "../../../kernel/mod/fault.ts";
import { hostFunction } from "../abi/declaration.ts";

const FUEL_PER_SAMPLE = 100;
const FUEL_PER_TILE_LISTED = 500;
const FIELD = ["field", "u32"] as const;
const TILE = [FIELD, ["tile-x", "s32"], ["tile-z", "s32"]] as const;

/** `every` is several times slower on a typed array. */
function areFinite(numbers: Float32Array): boolean {
  for (let index = 0; index < numbers.length; index++) {
    if (!Number.isFinite(numbers[index])) return false;
  }
  return true;
}

export const fields = {
  doc:
    "A number for each cell of the ground plane. A tile is 16 by 16 cells, x varying " +
    "fastest; where there is no tile, the field has its background value.",
  functions: {
    sample: hostFunction({
      doc: "The value of the cell at each point. Points are x, z pairs in metres.",
      capabilities: ["field.read"],
      fuel: 500,
      params: [FIELD, ["points", "list<f32>"]],
      result: "list<f32>",
      run({ call, vocabulary, charge }, handle, points) {
        charge(Math.ceil(points.length / 2) * FUEL_PER_SAMPLE);
        if (points.length % 2 !== 0 || !areFinite(points)) {
          throw invalid("points to sample must be pairs of finite numbers.");
        }
        const field = vocabulary.fields.at(handle);
        const grid = field && call.fields.readable(field);
        const values = new Float32Array(points.length / 2);
        for (let index = 0; grid && index < values.length; index++) {
          values[index] = grid.sample(points[2 * index], points[2 * index + 1], call.hiddenMods);
        }
        return values;
      },
    }),
    background: hostFunction({
      doc: "The value where there is no tile.",
      capabilities: ["field.read"],
      fuel: 100,
      params: [FIELD],
      result: "f32",
      run({ call, vocabulary }, handle) {
        const field = vocabulary.fields.at(handle);
        return field ? call.fields.readable(field).background : 0;
      },
    }),
    tiles: hostFunction({
      doc: "The tiles that exist, as x, z pairs ordered by z and then x.",
      capabilities: ["field.read"],
      fuel: 1000,
      params: [FIELD],
      result: "list<s32>",
      run({ call, vocabulary, charge }, handle) {
        const field = vocabulary.fields.at(handle);
        const tiles = field ? call.fields.tiles(field) : [];
        charge(tiles.length * FUEL_PER_TILE_LISTED);
        const pairs = new Int32Array(2 * tiles.length);
        for (const [index, { x, z }] of tiles.entries()) {
          pairs[2 * index] = x;
          pairs[2 * index + 1] = z;
        }
        return pairs;
      },
    }),
    "read-tile": hostFunction({
      doc: "A tile's 256 cells.",
      capabilities: ["field.read"],
      fuel: 500,
      params: TILE,
      result: "list<f32>",
      run({ call, vocabulary }, handle, x, z) {
        const field = vocabulary.fields.at(handle);
        const grid = field && call.fields.readable(field);
        const cells = grid?.tileAt(x, z, call.hiddenMods)?.cells;
        return cells ?? new Float32Array(CELLS_PER_TILE).fill(grid?.background ?? 0);
      },
    }),
    "write-tile": hostFunction({
      doc: "Sets a tile's 256 cells; for the provider. False if the tile is new and the mod has none to spare.",
      capabilities: ["field.write"],
      fuel: 3000,
      params: [...TILE, ["cells", "list<f32>"]],
      result: "bool",
      run({ call, vocabulary }, handle, x, z, cells) {
        const field = vocabulary.fields.at(handle);
        return field !== undefined && call.fields.writeTile(field, x, z, cells);
      },
    }),
    "clear-tile": hostFunction({
      doc: "Returns a tile to the background; for the provider.",
      capabilities: ["field.write"],
      fuel: 1000,
      params: TILE,
      run({ call, vocabulary }, handle, x, z) {
        const field = vocabulary.fields.at(handle);
        if (field) call.fields.clearTile(field, x, z);
      },
    }),
    "set-background": hostFunction({
      doc: "Sets the value where there is no tile; for the provider.",
      capabilities: ["field.write"],
      fuel: 500,
      params: [FIELD, ["value", "f32"]],
      run({ call, vocabulary }, handle, value) {
        const field = vocabulary.fields.at(handle);
        if (field) call.fields.setBackground(field, value);
      },
    }),
    contribute: hostFunction({
      doc:
        "Adds to the cell at a point, within the field's `contributions` bounds. The source " +
        "is an entity near it that the mod owns, or whose class carries one of its " +
        "components. False if nothing was added.",
      capabilities: ["field.write"],
      fuel: 3000,
      params: [FIELD, ["source", "u32"], ["x", "f32"], ["z", "f32"], ["amount", "f32"]],
      result: "bool",
      run({ call, vocabulary }, handle, source, xM, zM, amount) {
        const field = vocabulary.fields.at(handle);
        return field !== undefined && call.fields.contribute(field, { source, xM, zM, amount });
      },
    }),
  },
};
