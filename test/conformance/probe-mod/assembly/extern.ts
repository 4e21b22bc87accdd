// biome.json leaves this file out, because Biome cannot parse a decorator on a function.
@external("modyard:abi/time@0.1.0", "dt")
export declare function timeDt(): f32;
