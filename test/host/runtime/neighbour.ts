import type { WatMod } from "../../fixtures/wat-world.ts";

const POSITION = `(column "transform" "position" "vec3")`;

/** A healthy mod. Each tick it moves its things 1 m east, draws, stores, raises and listens. */
export const NEIGHBOUR: WatMod = {
  classes: { cart: {} },
  events: { moved: {} },
  wat: "(global $heard (mut i32) (i32.const 0))",
  systems: {
    main: {
      writes: ["transform"],
      eventsIn: ["good:Moved"],
      eventsOut: ["good:Moved"],
      queries: { Own: { with: ["transform"], own: true } },
      run: `(call $queries.read (i32.const 0) ${POSITION} (out))
        (f32.store (out-pointer) (f32.add (f32.load (out-pointer)) (f32.const 1)))
        (call $queries.write (i32.const 0) ${POSITION} (out-pointer) (out-length))
        (global.set $heard (i32.add (global.get $heard) (call $events.count (event "good:Moved"))))
        (call $events.raise (event "good:Moved") (i32s) (i32s))
        (i32.store (i32.const 16) (global.get $heard))
        (f64.store (i32.const 20) (call $random.next))
        (call $storage.set (text "state") (i32.const 16) (i32.const 12))
        (call $log.write (text "moved"))`,
    },
  },
};
