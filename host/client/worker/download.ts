import { OFFERING_PATH, type OfferedPackage, type Offering, packagePath } from "../offering.ts";

export interface Download {
  offering: Offering;
  zips: Map<OfferedPackage, Uint8Array>;
}

async function get(path: string): Promise<Response> {
  const response = await fetch(path).catch(() => undefined);
  if (response?.ok) return response;
  throw new Error(`${path} could not be downloaded. Is \`modyard play\` still running?`);
}

/** Tells `count` the size of each piece as it comes. */
export async function readCounting(
  { body }: Response,
  count: (bytes: number) => void,
): Promise<Uint8Array> {
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      count(chunk.length);
      output.enqueue(chunk);
    },
  });
  return new Uint8Array(await new Response(body?.pipeThrough(counter)).arrayBuffer());
}

export async function download(
  onProgress: (fraction: number) => void,
  isWanted: (one: OfferedPackage) => boolean = () => true,
): Promise<Download> {
  const offering: Offering = await (await get(OFFERING_PATH)).json();
  const totalBytes = offering.packages.reduce((total, { bytes }) => total + bytes, 0);
  let receivedBytes = 0;
  const fetchZip = async (one: OfferedPackage): Promise<[OfferedPackage, Uint8Array]> => {
    const zip = await readCounting(await get(packagePath(one)), (bytes) => {
      receivedBytes += bytes;
      onProgress(receivedBytes / totalBytes);
    });
    return [one, zip];
  };
  return {
    offering,
    zips: new Map(await Promise.all(offering.packages.filter(isWanted).map(fetchZip))),
  };
}
