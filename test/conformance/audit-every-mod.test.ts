// Every mod is found by listing its folder, so a new one is covered at once.
import { basename, join } from "node:path";
import { expect, test } from "vitest";
import { gatherRequest } from "../../host/cli/auditing/gather-request.ts";
import { compileLazily } from "../../host/cli/packages/toolchain.ts";
import { BUNDLE_FOLDER, officialSources } from "../../host/disk/installed-bundle.ts";
import { openWorld } from "../../host/disk/open-world.ts";
import { packMod } from "../../host/packages/mod/pack.ts";
import { EXAMPLE_NAMES, EXAMPLES } from "../fixtures/examples.ts";
import { audited } from "../host/audit/audited.ts";

async function expectToPass({ zip, ...request }) {
  const { report, errors, finding } = await audited(zip, request);
  expect(errors).toEqual([]);
  expect(report.verdict).toBe("pass");
  expect(finding("not-exercised")).toBeUndefined();
  expect(finding("other-mod-fault")).toBeUndefined();
  return report;
}

test.each(officialSources().map((folder) => basename(folder)))("%s passes", async (id) => {
  const path = join(BUNDLE_FOLDER, `${id}.zip`);
  const { play } = await expectToPass(await gatherRequest({ path, label: id }));
  // A provider has few classes of its own, if any.
  const withRows = play.systems.filter(({ rowsPeak }) => rowsPeak > 0);
  const withQueries = play.systems.filter(({ rowsPeak }) => rowsPeak !== undefined);
  expect(2 * withRows.length).toBeGreaterThanOrEqual(withQueries.length);
});

test.each(EXAMPLE_NAMES)("the example %s passes", async (name) => {
  const { subject, mods, bundle } = await openWorld(name, {
    cwd: EXAMPLES,
    compile: compileLazily,
  });
  const needed = mods.filter((mod) => mod !== subject && !bundle.reserves(mod.manifest.value.id));
  await expectToPass({
    zip: packMod(subject).zip,
    dependencies: needed.map((mod) => packMod(mod).zip),
  });
});
