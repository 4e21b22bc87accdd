// The figures are those of docs/hub.md. Rows are made or swollen in SQL, since uploads would be slow.
import { expect, test } from "vitest";
import { HUB_PATHS } from "../../../../host/packages/hub/api.ts";
import { outcomeOf } from "../hub-caller.ts";
import { modZip } from "../uploads.ts";

const MB = 1024 * 1024;

const publish = (hub, id, rest) => hub.call("POST", HUB_PATHS.mods, modZip(id, rest));

export function limitTests(start) {
  test("a mod may have 1,000 versions and no more, and those can still be sent again", async () => {
    const hub = await start({ workers: 0 });
    await hub.upload(modZip("gulls"));
    await hub.store.database.query(
      `INSERT INTO hub.releases (hash, id, version, blob, bytes, signer, manifest, state)
       SELECT n, id, '0.0.' || n, n, bytes, signer, manifest, 'failed'
       FROM hub.releases, generate_series(1, 998) AS n`,
    );
    const outcomes = [];
    for (const version of ["2.0.0", "3.0.0", "2.0.0"]) {
      outcomes.push(outcomeOf(await publish(hub, "gulls", { version })));
    }
    expect(outcomes).toEqual(["201", "409 limit-reached", "200"]);
    expect(outcomeOf(await publish(hub, "terns"))).toBe("201");
  });

  test("a mod with 4 MB of manifests may have no more versions", async () => {
    const hub = await start({ workers: 0 });
    await hub.upload(modZip("gulls"));
    const pad = `UPDATE hub.releases SET manifest = rpad(manifest, ${4 * MB - 1})`;
    await hub.store.database.query(pad);
    expect(outcomeOf(await publish(hub, "gulls", { version: "2.0.0" }))).toBe("201");
    expect(outcomeOf(await publish(hub, "gulls", { version: "3.0.0" }))).toBe("409 limit-reached");
  });

  test("a release may lead to 100 mods, and a hub searches no further", async () => {
    const hub = await start({ workers: 0 });
    const needing = (count) => ({
      depends: Object.fromEntries(Array.from({ length: count }, (_, n) => [`mod${n}`, "*"])),
    });
    expect((await publish(hub, "gulls", needing(100))).body.message).toContain("there is no mod");
    expect((await publish(hub, "gulls", needing(101))).body.message).toContain("at most 100 mods");
  });

  test("a release's dependencies may come to 256 MB", async () => {
    const hub = await start({ workers: 0 });
    await hub.upload(modZip("sea"));
    const withSeaOf = async (bytes) => {
      await hub.store.database.query("UPDATE hub.releases SET bytes = $1", [bytes]);
      return publish(hub, "gulls", { depends: { sea: "*" } });
    };
    expect((await withSeaOf(256 * MB + 1)).body.message).toContain("more than 256 MB");
    expect(outcomeOf(await withSeaOf(256 * MB))).toBe("201");
  });
}
