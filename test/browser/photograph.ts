// Takes pictures of a world a second after it starts. See docs/maps.md.
import { readFileSync, writeFileSync } from "node:fs";
import { Command } from "commander";
import { launchChromium } from "./chromium.ts";
import { stillOf } from "./studio/still-frame.ts";
import { openStudio, type Shot } from "./studio/studio.ts";

const command = new Command("photograph")
  .argument("[world]", "a world file, a bundled world's name or a mod folder", "town")
  .option("--at <x,y,z...>", "where to stand; each may add ,yaw,pitch (default: the first spawn)")
  .option("--yaw <radians>", "anticlockwise from north", Number)
  .option("--pitch <radians>", "upwards", Number)
  .option("--stage <file>", "mods to add and inputs to play first, as in studio/ride.json")
  .option("--third-person", "show the player's body")
  .option("--width <pixels>", "of a 16:9 picture", Number, 960)
  .option("--quality <rank>", "0 is the best, and 6 the quickest", Number, 0)
  .option("--out <file>", "a .png or .jpg; several pictures are numbered", "photograph.png")
  .parse();
const { at, stage, yaw, pitch, thirdPerson, width, quality, out } = command.opts();

const staging = stage && JSON.parse(readFileSync(stage, "utf8"));
const { content, frame } = await stillOf(command.processedArgs[0], staging);
// With no place given, the pictures are of the staged player, if there is one.
const player = at ? undefined : frame.players.shift();
const start = {
  position: [0, 0, 0],
  yawRad: 0,
  pitchRad: 0,
  ...content.base?.spawns?.[0],
  ...player,
};
const shots: Shot[] = (at ?? [start.position.join()]).map((place: string) => {
  const numbers = place.split(",").map(Number);
  const [x, y, z, yawRad = yaw ?? start.yawRad, pitchRad = pitch ?? start.pitchRad] = numbers;
  if (![x, y, z, yawRad, pitchRad].every(Number.isFinite)) command.error(`${place} is not x,y,z.`);
  return { at: [x, y, z], yawRad, pitchRad, thirdPerson, quality, player };
});

const browser = await launchChromium();
try {
  const studio = await openStudio(browser, content, width);
  await studio.show(frame);
  for (const [index, shot] of shots.entries()) {
    const taken = await studio.shoot(shot, out.endsWith(".jpg") ? "jpeg" : "png");
    const file = shots.length > 1 ? out.replace(/(\.\w+)?$/, `-${index + 1}$&`) : out;
    writeFileSync(file, taken.picture);
    console.log(`${file}: from ${shot.at}, ${taken.drawCalls} calls, ${taken.triangles} triangles`);
  }
  for (const problem of [...(await studio.problems()), ...studio.errors]) console.error(problem);
} finally {
  await browser.close();
}
