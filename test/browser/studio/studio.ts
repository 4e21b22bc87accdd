// Draws a world's content in Chromium from any place, with no simulation running.
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import type { Browser } from "playwright-core";
import { build } from "vite";
import type { Frame, PlayerView, WorldContent } from "../../../host/runtime/frames/frame.ts";
import type { Vec3 } from "../../../kernel/space/pose.ts";
import type { StudioPage } from "./page.ts";

declare const studio: StudioPage;

export interface Shot {
  /** Where the photographer's feet are. */
  at: Vec3;
  yawRad: number;
  pitchRad?: number;
  thirdPerson?: boolean;
  /** A position in `QUALITIES`. */
  quality?: number;
  /** What else is true of the photographer. */
  player?: Partial<PlayerView>;
}

const POLICY =
  "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self'; img-src 'self'";
const HTML = '<!doctype html><canvas></canvas><script type="module" src="/page.js"></script>';
const PHOTOGRAPHER = 2 ** 31;
const EYE_HEIGHT_M = 1.65;

async function bundlePage(): Promise<string> {
  const lib = { entry: join(import.meta.dirname, "page.ts"), formats: ["es" as const] };
  const options = { write: false, minify: false, lib };
  const built = await build({ configFile: false, logLevel: "warn", build: options });
  return [built].flat()[0].output[0].code;
}

async function serve(assets: WorldContent["assets"]) {
  const script = await bundlePage();
  const server = createServer((request, response) => {
    const { pathname, searchParams } = new URL(request.url ?? "", "http://localhost");
    const isScript = pathname === "/page.js";
    response.setHeader("content-security-policy", POLICY);
    response.setHeader("content-type", isScript ? "text/javascript" : "text/html");
    response.end(isScript ? script : (assets.get(searchParams.get("key") ?? "") ?? HTML));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return server.unref();
}

function photographer({ at, yawRad, pitchRad = 0, player }: Shot): PlayerView {
  const eye: Vec3 = [at[0], at[1] + EYE_HEIGHT_M, at[2]];
  const still = { velocity: [0, 0, 0] as Vec3, grounded: true };
  return {
    entity: PHOTOGRAPHER,
    name: "Player",
    position: at,
    eye,
    yawRad,
    pitchRad,
    ...still,
    ...player,
  };
}

export async function openStudio(browser: Browser, content: WorldContent, width = 960) {
  const server = await serve(content.assets);
  const page = await browser.newPage({ viewport: { width, height: (width * 9) / 16 } });
  /** Uncaught errors, and what was logged as one: a shader that fails to compile, say. */
  const errors: string[] = [];
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (line) => {
    if (line.type() === "error" || /GL_INVALID/.test(line.text())) errors.push(line.text());
  });
  await page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
  await page.evaluate((sent) => studio.load(sent), {
    base: content.base,
    classes: [...content.classes],
    documents: [...content.documents],
    assets: [...content.assets.keys()],
  });

  return {
    page,
    errors,
    problems: () => page.evaluate(() => studio.problems()),
    show: (frame: Frame) => page.evaluate((sent) => studio.show(sent), frame),
    async shoot(shot: Shot, format: "png" | "jpeg" = "png") {
      const { yawRad, pitchRad = 0, thirdPerson = false, quality = 0 } = shot;
      const player = photographer(shot);
      const { picture, ...rest } = await page.evaluate((sent) => studio.shoot(...sent), [
        player,
        { player: player.entity, yawRad, pitchRad, thirdPerson },
        quality,
        format,
      ] as Parameters<StudioPage["shoot"]>);
      return { ...rest, picture: Buffer.from(picture.slice(picture.indexOf(",")), "base64") };
    },
    async close() {
      await page.close();
      server.close();
    },
  };
}
