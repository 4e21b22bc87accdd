import { catalogue, Entity, log } from "modyard/sdk";

export function useCatalogue(): void {
  log(`read ${catalogue.find("probe:prop/crate").read("/parts").at(0).get("name").text}`);
  const crate = catalogue.find("probe:prop/crate");
  log(`author ${crate.author} ${catalogue.find("probe:prop/none").author}`);
  log(`classes ${catalogue.ofKind("class").length} ${catalogue.ofKind("mission").length}`);
  log(`base ${catalogue.base().id} ${catalogue.classOf(Entity.NONE).handle}`);
  log(`place ${catalogue.registryPointer("NOWHERE")} ${catalogue.phrase("probe:strings/a/b")}`);
  log(`crate ${crate.has("/parts")} ${crate.has("/é")} ${crate.number("/parts/0/mass")}`);
  log(`parts ${crate.lengthOf("/parts")} ${crate.keys("/parts/0").join("|")}`);
  log(`dims ${crate.numbers("/parts/0/collider/dims").join(" ")} ${crate.numbers("/x").length}`);
}
