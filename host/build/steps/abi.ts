import { externsText } from "../abi/externs.ts";
import { linkerText } from "../abi/linker.ts";
import { listInterfaces } from "../abi/listing.ts";
import { referenceText } from "../abi/reference.ts";
import { witText } from "../abi/wit.ts";
import { writeGenerated } from "../write-file.ts";

export default function generateAbi(): void {
  const interfaces = listInterfaces();
  writeGenerated("host/api/generated/linker.ts", linkerText(interfaces));
  writeGenerated("sdk/assembly/generated/host.ts", externsText(interfaces));
  // These two are committed, so that a change to the ABI shows in review.
  writeGenerated("sdk/wit/mod.wit", witText(interfaces));
  writeGenerated("docs/host-functions.md", referenceText(interfaces));
}
