// The studio's page: the game's renderer with no simulation behind it.

import { QUALITIES } from "../../../host/client/render/quality.ts";
import { type View, WorldRenderer } from "../../../host/client/render/world-renderer.ts";
import type { Look } from "../../../host/looks/look.ts";
import type { Frame, PlayerView, WorldContent } from "../../../host/runtime/frames/frame.ts";

/** Playwright cannot pass a Map, and is slow to pass bytes. */
export interface SentContent {
  base: WorldContent["base"];
  classes: [string, unknown][];
  documents: [string, unknown][];
  assets: string[];
}

const canvas = document.querySelector("canvas") as HTMLCanvasElement;
const problems: string[] = [];
let renderer: WorldRenderer;
let shown: Frame;
let nowMs = 0;

async function fetchAsset(key: string) {
  const response = await fetch(`/asset?${new URLSearchParams({ key })}`);
  return [key, new Uint8Array(await response.arrayBuffer())] as const;
}

const studio = {
  async load({ base, classes, documents, assets }: SentContent) {
    const content = {
      base,
      classes: new Map(classes),
      documents: new Map(documents),
      lines: new Map(),
      assets: new Map(await Promise.all(assets.map(fetchAsset))),
    } as WorldContent;
    Object.assign(canvas.style, { position: "fixed", inset: "0", width: "100%", height: "100%" });
    const on = { progress() {}, problem: (text: string) => problems.push(text) };
    renderer = await WorldRenderer.create(canvas, content, on);
  },

  problems: () => problems,

  /** By slot. */
  dress(looks: Look[]) {
    renderer.sights.people.looks = new Map(looks.entries());
  },

  show(frame: Frame) {
    shown = frame;
    renderer.apply(frame, nowMs);
  },

  /** The earlier draws are tiny, and only let a third-person camera ease out. */
  shoot(player: PlayerView, view: View, quality: number, format: string) {
    const unchanged = {
      added: [],
      removed: [],
      poses: new Float64Array(),
      oneShots: [],
      lamps: [],
    };
    renderer.apply({ ...shown, ...unchanged, players: [...shown.players, player] }, nowMs);
    for (let left = view.thirdPerson ? 3 : 0; left >= 0; left--) {
      nowMs += 250;
      renderer.fixedQuality = { ...QUALITIES[quality], ...(left > 0 && { maxPixels: 64 }) };
      renderer.draw(nowMs, view);
    }
    return { ...renderer.stats, picture: canvas.toDataURL(`image/${format}`, 0.88) };
  },
};

export type StudioPage = typeof studio;
Object.assign(window, { studio });
