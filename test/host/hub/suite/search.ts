import { expect, test } from "vitest";
import { HUB_PATHS } from "../../../../host/packages/hub/api.ts";
import { modZip } from "../uploads.ts";

const pageOf = (hub, query) => hub.get(`${HUB_PATHS.mods}?${new URLSearchParams(query)}`);
const idsOn = ({ mods }) => mods.map(({ id }) => id);

export function searchTests(start) {
  test("a search needs every word, and puts ids before titles before descriptions", async () => {
    const hub = await start();
    await hub.release(modZip("aa", { description: "Red boats on the Tyne.", authors: ["Zoë"] }));
    await hub.release(modZip("bb", { title: "Boathouse Café" }));
    await hub.release(modZip("cc", { title: "A red boat" }));
    await hub.release(modZip("boat"));
    await hub.release(modZip("gravity_gun", { title: "東京タワー" }));
    await hub.upload(modZip("dd", { title: "An unapproved boat" }));
    for (const [q, ids] of [
      ["", ["aa", "bb", "boat", "cc", "gravity_gun"]],
      ["boat", ["boat", "cc", "bb", "aa"]],
      ["  BOATS ", ["boat", "cc", "bb", "aa"]],
      ["boat red", ["cc", "aa"]],
      ["boat tyne zoe", ["aa"]],
      ["cafe\u0301", ["bb"]],
      ["grav", ["gravity_gun"]],
      ["gravity_gun", ["gravity_gun"]],
      ["gravitygun", ["gravity_gun"]],
      ["東京", ["gravity_gun"]],
      ["boat submarine", []],
      ["%", []],
      ["' OR 1=1 --\u0000", []],
    ]) {
      expect([q, idsOn(await pageOf(hub, { q }))]).toEqual([q, ids]);
    }
  });

  test.each(["", "red boat"])(
    "pages of %j repeat and skip nothing as mods come and go",
    async (q) => {
      const hub = await start();
      const add = (id) => hub.release(modZip(id, { title: "Red boat" }));
      for (const id of ["b_z", "ba", "cc", "dd"]) await add(id);
      const first = await pageOf(hub, { q, limit: 2 });
      await add("aa");
      await hub.decide("ba", "1.0.0", "revoke", "Sinks");
      const second = await pageOf(hub, { q, limit: 2, after: first.next });
      expect([first, second].map(idsOn)).toEqual([
        ["b_z", "ba"],
        ["cc", "dd"],
      ]);
      expect(second.next).toBeUndefined();
    },
  );

  test("a mod is shown and found by its highest approved version that is no pre-release", async () => {
    const hub = await start();
    const shown = async (q) => (await pageOf(hub, { q })).mods.map(({ version }) => version);
    await hub.release(modZip("gulls", { version: "1.10.0", title: "Loud" }));
    await hub.release(modZip("gulls", { version: "1.9.0", title: "Quiet" }));
    await hub.release(modZip("gulls", { version: "2.0.0-beta" }));
    expect([await shown("loud"), await shown("quiet")]).toEqual([["1.10.0"], []]);
    await hub.decide("gulls", "1.10.0", "revoke", "Too loud");
    expect([await shown("loud"), await shown("quiet")]).toEqual([[], ["1.9.0"]]);
  });
}
