// `npm run fuzz`. docs/fuzzing.md describes it.
import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join, parse } from "node:path";
import { Argument, Command, InvalidArgumentError } from "commander";
import { Campaign, type Failure } from "./campaign.ts";

const TARGETS = readdirSync(new URL("./targets", import.meta.url)).map((file) => parse(file).name);

function wholeNumber(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError("It must be a whole number.");
  return Number(text);
}

const command = new Command("npm run fuzz --")
  .addArgument(new Argument("[targets...]", "by default, all").choices(TARGETS))
  .option("--seed <word>", "another seed gives other cases", "1")
  .option("--cases <count>", "the most for each target", wholeNumber, Infinity)
  .option("--minutes <count>", "the most for each target; 1 unless --cases is given", wholeNumber)
  .option("--first <number>", "the case to begin with", wholeNumber, 0)
  .option("--steps <numbers>", "take only these of a case's steps", (list) =>
    list.split(",").map(wholeNumber),
  )
  .option("--case-seconds <seconds>", "a longer case has hung", wholeNumber, 30)
  .option("--memory <MB>", "a larger process has run away", wholeNumber, 3000)
  .option("--out <folder>", "where failures are written", ".modyard/fuzz")
  .parse();
const { seed, cases, first, steps, caseSeconds, memory: memoryMB, out } = command.opts();
const { minutes = cases === Infinity ? 1 : Infinity } = command.opts();

function writeOut({ kind, name, report, files = [] }: Failure): void {
  const folder = join(out, `${name.target}-${name.seed}-${name.number}`);
  const only = name.steps ? ` --steps ${name.steps}` : "";
  const again = `npm run fuzz -- ${name.target} --seed ${name.seed} --first ${name.number} --cases 1${only}`;
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "report.txt"), `${again}\n\n${report}\n`);
  for (const [file, bytes] of files) writeFileSync(join(folder, file), bytes);
  console.log(`FAILED ${JSON.stringify(kind)}\n  ${folder}`);
}

function printCounts(counts: Iterable<[string, number]>): void {
  for (const [label, count] of counts) console.log(`${String(count).padStart(9)}  ${label}`);
}

for (const target of command.args.length > 0 ? command.args : TARGETS) {
  const url = new URL(`./targets/${target}.ts`, import.meta.url);
  const campaign = new Campaign(url, { minutes, caseSeconds, memoryMB }, writeOut);
  const startMs = performance.now();
  await campaign.run({ target, seed, number: first, steps }, cases);
  const seconds = Math.round((performance.now() - startMs) / 1000);
  console.log(`${target}: ${campaign.cases} cases of seed ${seed} in ${seconds} s`);
  printCounts(campaign.stages);
  printCounts(
    [...campaign.kinds].map(([kind, count]) => [`FAILED ${JSON.stringify(kind)}`, count]),
  );
  if (campaign.uncovered?.size > 0) console.log("Not covered:", ...campaign.uncovered);
  if (campaign.kinds.size > 0) process.exitCode = 1;
}
