import { CAPABILITIES } from "../capabilities.ts";
import { MOD_ID, PASCAL_CASE, SNAKE_CASE } from "../grammar.ts";
import { MAX_CEILING, type ModLimits } from "../limits.ts";
import { MAX_MONEY, type Rewards } from "../rules.ts";
import {
  choice,
  either,
  flag,
  having,
  list,
  matching,
  object,
  optional,
  required,
  set,
  table,
  text,
  wholeNumber,
} from "./building-blocks.ts";
import { fileHeader, prose } from "./envelope.ts";
import { camelName, idOf, modId } from "./identifiers.ts";
import { descriptors, settingValue, version } from "./mod.ts";

export const rules = object(
  {
    violence: required(
      choice(["none", "slapstick", "stylised", "realistic"]),
      "How harm is shown.",
    ),
    blood: required(
      choice(["off", "stylised", "realistic"]),
      "Realistic needs realistic violence.",
    ),
    gore: required(flag, "Dismemberment. Needs realistic violence."),
    weapons: required(set(idOf("class")), "The weapon classes allowed."),
    pvp: required(choice(["off", "opt_in", "on"]), "Whether players can harm each other."),
    pedHarm: required(choice(["none", "down", "lethal"]), "How far harm to townsfolk goes."),
    language: required(choice(["none", "mild", "strong"]), "The strongest dialogue line allowed."),
  },
  { retired: { ped_harm: 'Use "pedHarm".', rating: 'Use "language".' } },
);

const OVERRIDE = "A preset takes no overrides: remove this key, or write out every rule instead.";

const preset = object(
  { preset: required(choice(["rules12", "rules18"]), "A published rule set, named by age.") },
  {
    expected: 'an object like {"preset": "rules12"}',
    retired: Object.fromEntries(Object.keys(rules.properties).map((key) => [key, OVERRIDE])),
  },
);

/** Anything that is not clearly a full set of rules gets a preset's messages. */
const writtenOut = { not: having("preset"), anyOf: Object.keys(rules.properties).map(having) };

const ceiling = (description: string) => optional(wholeNumber(0, MAX_CEILING), description);

const ceilings = object({
  fuelPerTick: ceiling("Fuel that all the mod's systems share in a tick."),
  fuelToStart: ceiling("Fuel for its start-up code."),
  carrierFuel: ceiling("Fuel a tick that its entities may cost their components' providers."),
  memMB: ceiling("Memory."),
  spawnMax: ceiling("Live entities that its code has spawned."),
  storageKB: ceiling("Storage in the save."),
  ioPerTick: ceiling("I/O deliveries in a tick."),
  eventsPerTick: ceiling("Events raised in a tick."),
  fieldTiles: ceiling("Field tiles that it has caused to exist."),
  attachments: ceiling("Components that it has added to entities whose class lacks them."),
  placements: ceiling("Overlay entries."),
} satisfies Record<keyof ModLimits, unknown>);

const money = wholeNumber(0, MAX_MONEY);

const rewards = object({
  maxMoney: optional(money, "The most that one run pays a player. The default is 5,000."),
  moneyPerMinute: optional(money, "How fast they may earn that again. The default is 500."),
} satisfies Record<keyof Rewards, unknown>);

const forge = object({
  builders: optional(
    choice(["everyone", "owner", "nobody"]),
    'Who may build. The default is "everyone", and "nobody" switches the forge off.',
  ),
  guestsChangeTown: optional(flag, "Guests may move and remove what the base and the mods placed."),
  kids: optional(flag, "Catalogue parts and lines only: no free text, and few fires."),
  maxEntities: optional(wholeNumber(1, 10_000), "For each builder. The default is 2,000."),
  maxWires: optional(wholeNumber(0, 20_000), "For each builder. The default is 4,000."),
});

const CAPABILITY = Object.keys(CAPABILITIES).join("|").replaceAll(".", "\\.");

const grant = matching(
  `${CAPABILITY}|provides:(?:${SNAKE_CASE}|${PASCAL_CASE})`,
  'a capability like "session.host", or "provides:" and a core name',
);

const wantedMod = matching(`${MOD_ID}(?:@.+)?`, 'a mod id, or "id@range" like "gulls@^1.2"', 300);

const hubAddress = matching(
  "https?://[^\\s/?#@]+(?:/[^\\s?#]*)?",
  'an address like "https://hub.example.org", with no password or query',
  500,
);

export const world = object({
  ...fileHeader("world"),
  description: optional(prose, "What this world is, for people."),
  base: required(idOf("base"), 'The base world, such as "core:world/flat".'),
  engine: optional(version, "The exact engine version that it needs."),
  build: optional(text(1024), "The base world's file, when no mod defines `base`."),
  registry: optional(text(1024), "The registry's file, when no mod defines `base`."),
  mods: required(list(wantedMod), "The mods to load. Their dependencies come along."),
  hub: optional(hubAddress, "Where to get the mods that are not beside it. Loading never asks it."),
  curated: optional(flag, "Load only official mods, and those that the hub has approved."),
  gamemode: optional(modId, "One of its mods, a gamemode, which a new world starts with."),
  components: required(
    object({
      rules: required(either(writtenOut, rules, preset), "A preset, or every rule."),
    }),
    "The world entity's components.",
  ),
  grants: optional(table(modId, set(grant)), "By mod, what the world allows it beyond asking."),
  limits: optional(table(modId, ceilings), "By mod, ceilings to raise or lower."),
  totalFuelPerTick: optional(wholeNumber(0), "The most that all mods together may ask for."),
  settings: optional(table(modId, table(camelName, settingValue)), "By mod, its settings."),
  rewards: optional(rewards, "What each mod's missions may pay a player."),
  forge: optional(forge, "Who may build in the running world, and how much."),
  maxDescriptors: optional(descriptors, "The world is refused if its rating is above these."),
});
