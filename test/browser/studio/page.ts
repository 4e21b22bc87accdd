// The studio's page: the game's renderer with no simulation behind it.
import type { Frame, WorldContent } from "../../../host/client/frame.ts";
import { QUALITIES } from "../../../host/client/render/quality.ts";
import { type View, WorldRenderer } from "../../../host/client/render/world-renderer.ts";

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
      assets: new Map(await Promise.all(assets.map(fetchAsset))),
    } as WorldContent;
    Object.assign(canvas.style, { position: "fixed", inset: "0", width: "100%", height: "100%" });
    const on = { progress() {}, problem: (text: string) => problems.push(text) };
    renderer = await WorldRenderer.create(canvas, content, on);
  },

  /** The earlier draws are tiny, and only let what eases come to rest. */
  shoot(frame: Frame, view: View, quality: number, settleDraws: number, format: string) {
    renderer.apply(frame, nowMs);
    for (let left = settleDraws; left >= 0; left--) {
      nowMs += 250;
      renderer.fixedQuality = { ...QUALITIES[quality], ...(left > 0 && { maxPixels: 64 }) };
      renderer.draw(nowMs, view);
    }
    return { ...renderer.stats, problems, picture: canvas.toDataURL(`image/${format}`, 0.88) };
  },
};

export type StudioPage = typeof studio;
Object.assign(window, { studio });
