import { LuaFactory } from "wasmoon";
import { LANES, type Mover, newMovers } from "./movers.ts";

const MOVE = `
local BATCH = 200
local FORMAT = string.rep("f", BATCH)
function move(packed)
  local dt = string.unpack("f", packed, ${8 * LANES + 1})
  local batches = {}
  for at = 1, ${4 * LANES}, 4 * BATCH do
    local positions = { string.unpack(FORMAT, packed, at) }
    local velocities = { string.unpack(FORMAT, packed, at + ${4 * LANES}) }
    for lane = 1, BATCH do positions[lane] = positions[lane] + velocities[lane] * dt end
    batches[#batches + 1] = string.pack(FORMAT, table.unpack(positions, 1, BATCH))
  end
  return table.concat(batches)
end`;

/**
 * One packed string each way a tick, through Lua's C API, since its guide warns that crossing often
 * is slow. Filling tables through that API takes twice as long, and passing arrays some sixty times.
 */
export async function wasmoonMover(): Promise<Mover> {
  const engine = await new LuaFactory().createEngine();
  await engine.doString(MOVE);
  const { lua, address: state } = engine.global;
  // The wrapped calls turn strings into text, so the bare ones move the bytes.
  const { module } = lua;
  const { bytes, positions } = newMovers();
  const input = module._malloc(bytes.length);
  return {
    tick() {
      lua.lua_getglobal(state, "move");
      module.HEAPU8.set(bytes, input);
      module._lua_pushlstring(state, input, bytes.length);
      engine.global.assertOk(lua.lua_pcallk(state, 1, 1, 0, 0, null));
      const output = module._lua_tolstring(state, -1, 0);
      bytes.set(module.HEAPU8.subarray(output, output + positions.byteLength));
      engine.global.pop();
    },
    positions: () => positions,
  };
}
