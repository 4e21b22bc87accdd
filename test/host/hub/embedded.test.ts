import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { hostname } from "node:os";
import { describe, expect, test } from "vitest";
import { lockFolder } from "../../../host/disk/folder-lock.ts";
import { openStore } from "../../../host/hub/open-store.ts";
import { scratchFolder } from "../cli/packages/scratch-folder.ts";
import { refusal } from "../packages/sample-mods.ts";
import { sharedStore } from "./local-hub.ts";
import { hubSuite } from "./suite/index.ts";

hubSuite(sharedStore);

describe("the embedded database's folder", () => {
  const lockOf = (pid, host = encodeURIComponent(hostname())) => `in-use.${pid}.${host}`;
  const folderWith = (files) => ({ path: scratchFolder(files).root, label: "data" });

  test("has the major version of PostgreSQL that existing folders have", async () => {
    const { database } = await sharedStore();
    const [{ server_version }] = await database.query("SHOW server_version");
    expect(server_version).toMatch(/^19\./);
  });

  test("is refused by name if another major version wrote it, and is left as it was", async () => {
    const folder = folderWith({ database: { PG_VERSION: "20\n" } });
    await expect(openStore({ folder }, () => {})).rejects.toThrow("written by PostgreSQL 20");
    expect(readdirSync(folder.path, { recursive: true })).toHaveLength(2);
  });

  test.each([
    ["a living process", lockOf(process.ppid)],
    ["another machine", lockOf(process.pid, "elsewhere")],
  ])("is refused while %s has it", (_, lock) => {
    const folder = folderWith({ [lock]: "" });
    expect(refusal(() => lockFolder(folder, "hub"))).toMatchObject([{ code: "data-in-use" }]);
    expect(readdirSync(folder.path)).toEqual([lock]);
  });

  test("is taken from a dead process, even one with our id, but never twice", () => {
    const dead = spawnSync(process.execPath, ["--version"]).pid;
    const folder = folderWith({ [lockOf(dead)]: "", [lockOf(process.pid)]: "" });
    const unlock = lockFolder(folder, "hub");
    expect(refusal(() => lockFolder(folder, "hub"))).toMatchObject([{ code: "data-in-use" }]);
    unlock();
    expect(readdirSync(folder.path)).toEqual([]);
  });
});
