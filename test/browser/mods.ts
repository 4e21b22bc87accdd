// Mods that the browser tests drop in.
import { CUBE, siteOf, zipOf } from "../fixtures/client-library.ts";
import { glb, gltfJson } from "../fixtures/drawn-content.ts";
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
        (call $ui.scoreboard ${EVERYONE} (text "${MARKUP}\n${MARKUP}") (f32list) (f32list))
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

/** Says in its panel which side of 5 its setting is on. */
export const DIAL: WatMod = {
  caps: ["ui.widgets"],
  manifest: {
    title: "Dial",
    description: "Says whether it has been turned up.",
    settings: { loudness: { type: "int", default: 2, min: 0, max: 9 } },
  },
  systems: {
    panel: {
      run: `(if (f64.gt (call $settings.number (text "loudness")) (f64.const 5))
        (then (call $ui.text ${EVERYONE} (text "Turned up")))
        (else (call $ui.text ${EVERYONE} (text "Turned down"))))`,
    },
  },
};

export const YARD_CRATE = "yard:overlay/site#crate";

export const YARD: WatMod = {
  manifest: { title: "Builder's yard" },
  classes: { crate: { extends: ["core:prop_physics"], parts: [CUBE] } },
  documents: [
    siteOf("yard", {
      crate: { class: "yard:class/crate", at: [3, 0.25, -4] },
      tally: {
        class: "core:logic/counter",
        at: [0, 0, -20],
        kv: { max: 3 },
        conns: [{ output: "OnHitMax", target: "crate", input: "Kill" }],
      },
    }),
  ],
};

/** Straight ahead of the spawn stands a slab, drawn with this file. */
function slabZip(file: string, content: string | Uint8Array) {
  const slab = {
    extends: ["core:prop_static"],
    parts: [{ ...CUBE, collider: { shape: "box", dims: [4, 4, 0.5] } }],
    lods: [{ mesh: file, maxDist: 100 }],
  };
  const site = siteOf("botched", { slab: { class: "botched:class/slab", at: [0, 2, -4] } });
  return zipOf("botched", { classes: { slab }, documents: [site] }, { [file]: content });
}

const nodes = [{ name: "Root", mesh: 0 }];

export function zipWithTruncatedModel() {
  return slabZip("cut.glb", glb({ nodes }).subarray(0, -8));
}

export function zipWithModelAt(uri: string) {
  const model = gltfJson({ nodes, buffers: [{ uri, byteLength: 36 }] });
  return slabZip("far.gltf", JSON.stringify(model));
}
