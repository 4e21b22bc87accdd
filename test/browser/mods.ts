// Mods that the browser tests drop in.
import type { WatMod } from "../fixtures/wat-world.ts";

export const LOOPER: WatMod = {
  caps: [],
  manifest: { title: "Perpetual motion" },
  systems: { spin: { run: "(loop $forever (br $forever))" } },
};

/** It would run a script and fetch an image, from our own server, if it were ever read as markup. */
export const MARKUP =
  "<img src=/planted onerror=window.planted=1><script>window.planted=1</script>";

const EVERYONE = "(i32.const 0)";
const SHOUT = `(text "${MARKUP}")`;

/** Puts markup everywhere that a mod has words, and far too much in its panel. */
export const HECKLER: WatMod = {
  caps: ["ui.widgets"],
  manifest: {
    title: MARKUP,
    description: MARKUP,
    authors: [MARKUP],
    settings: {
      motto: { type: "string", default: MARKUP, description: MARKUP },
      pick: { type: "string", default: MARKUP, values: [MARKUP] },
    },
  },
  systems: {
    panel: {
      run: `(call $ui.button ${EVERYONE} ${SHOUT} (text "go"))
        (call $ui.bar ${EVERYONE} ${SHOUT} (f32.const 0.5))
        (call $ui.row ${EVERYONE} ${SHOUT})
        (call $ui.text ${EVERYONE} (text "\u202eW${"\u030d".repeat(150)}"))
        (repeat 20 (call $ui.text ${EVERYONE} (text "${MARKUP}${"W".repeat(120)}")))`,
    },
    talk: {
      eventsIn: ["ButtonPressed"],
      run: `(at-tick 0 (call $log.write ${SHOUT}))
        (if (call $events.count (event "ButtonPressed")) (then (call $log.abort ${SHOUT} ${SHOUT} (i32.const 1))))`,
    },
  },
};
