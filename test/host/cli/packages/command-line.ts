import { runCli } from "../../../../host/cli/program.ts";
import { json, world } from "../../packages/sample-mods.ts";
import { scratchFolder } from "./scratch-folder.ts";

/** A scratch folder in which commands run. Nobody answers a question unless `confirm` is set. */
export function project(tree) {
  const folder = scratchFolder(tree);
  async function run(line, confirm, onInterrupt) {
    const result = { code: 0, out: "", err: "" };
    result.code = await runCli(line.split(" "), {
      cwd: folder.root,
      stdout: (text) => {
        result.out += text;
      },
      stderr: (text) => {
        result.err += text;
      },
      confirm,
      onInterrupt,
    });
    return result;
  }
  return {
    ...folder,
    run,
    report: async (line) => JSON.parse((await run(`${line} --json`)).out),
    locked: () =>
      folder
        .json("world.lock.json")
        .mods.filter(({ id }) => id !== "core")
        .map(({ id, version }) => `${id} ${version}`),
  };
}

export const worldProject = (listed, mods, rest) =>
  project({ "world.json": json(world(listed, rest)), mods });
