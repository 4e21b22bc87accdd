import { townFiles } from "../../maps/town/town.ts";
import { writeGenerated } from "../write-file.ts";

export default async function generateTown(): Promise<void> {
  for (const [path, content] of await townFiles()) writeGenerated(`content/ncl/${path}`, content);
}
