// Valid worlds as files, whose documents a case can change.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { INSTALL_ROOT } from "../../../host/disk/install-root.ts";
import { installedBundle } from "../../../host/disk/installed-bundle.ts";
import { memoryFiles } from "../../../host/packages/files/mod-files.ts";
import { loadWorld } from "../../fixtures/load-world.ts";
import { watModFiles } from "../../fixtures/wat-world.ts";
import { type Change, type Documents, sitesIn, textAfter } from "../mutate/documents.ts";
import { MARKET, MARKET_WORLD } from "./market.ts";

type Files = Map<string, Uint8Array | string>;

const WORLD_FILE = "world.json";
const CODE = /^(assembly|system|test|\.)/;
/** A session lasts only while a mod that may host it is running. */
const RUNNER = watModFiles("runner", {
  caps: ["session.host"],
  limits: { memMB: 1 },
  systems: { idle: { run: "" } },
});
const bundle = installedBundle();

/** A mod's folder without its code, which would have to be compiled. */
function dataIn(folder: string): Files {
  const root = join(INSTALL_ROOT, folder);
  const paths = readdirSync(root, { recursive: true, encoding: "utf8" }).sort();
  const data = paths.filter((path) => path.includes(".") && !CODE.test(path));
  return new Map(data.map((path) => [path, readFileSync(join(root, path))]));
}

export class Subject {
  readonly documents: Documents = {};
  readonly sites: ReturnType<typeof sitesIn>;
  readonly #mods: Record<string, Files>;

  constructor(mods: Record<string, Files>, world: object) {
    this.#mods = mods;
    for (const [id, files] of Object.entries(mods)) {
      for (const [path, content] of files) {
        if (!path.endsWith(".json")) continue;
        const { wasm: _code, script: _script, ...document } = JSON.parse(String(content));
        this.documents[`${id}/${path}`] = document;
      }
    }
    this.documents[WORLD_FILE] = {
      kind: "world",
      ...{ format: 1, base: "core:world/flat", mods: Object.keys(mods) },
      ...{ components: { rules: { preset: "rules12" } }, ...world },
    };
    this.sites = sitesIn(this.documents);
  }

  /** Throws `InputError`. */
  load(changes: Change[]) {
    const textOf = (file: string) =>
      this.documents[file] && textAfter(this.documents, file, changes);
    const mods = Object.entries(this.#mods).map(([id, files]) =>
      memoryFiles(
        id,
        [...files].map(([path, content]) => [path, textOf(`${id}/${path}`) ?? content]),
      ),
    );
    mods.push(memoryFiles("runner", RUNNER));
    return loadWorld({ world: Buffer.from(textOf(WORLD_FILE)), mods, bundle }).modSet;
  }
}

const market = watModFiles("market", MARKET);
const probe = dataIn("test/conformance/probe-mod");
const demolition = dataIn("examples/demolition");
const courier = dataIn("examples/courier");

const OFFICIAL = ["vehicles", "heat", "fire", "water", "weather"];
const grantsFor = (id: string) =>
  bundle.offers.get(id).manifest.value.provides.map((name) => `provides:${name}`);
const DEPOT_WORLD = {
  mods: ["courier", ...OFFICIAL],
  grants: Object.fromEntries(OFFICIAL.map((id) => [id, grantsFor(id)])),
};

const WITH_RUNNER = { mods: ["market", "runner"], grants: { runner: ["session.host"] } };

export const SUBJECTS = {
  market: new Subject({ market }, { ...MARKET_WORLD, ...WITH_RUNNER }),
  yard: new Subject({ probe, demolition }, { gamemode: "probe" }),
  depot: new Subject({ courier }, DEPOT_WORLD),
};
