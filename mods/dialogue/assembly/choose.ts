// Response rules: of those whose criteria all hold, the one with the greatest weight is used.
import { catalogue, Document, Entity, world } from "modyard/sdk";
import { book } from "./book/book";
import { Line } from "./book/line";
import { Rule, Shelf } from "./book/rule";
import { effort } from "./effort";
import { gatherFacts } from "./facts/gather";
import { drawLine } from "./state/bag";
import { ledger } from "./state/ledger";
import { remember } from "./state/memory";
import { Rests } from "./state/rests";
import { scrambled, Term } from "./term";

const FUEL_PER_RULE = 110;
const FUEL_PER_SHELF = 1500;
const FUEL_TO_USE_RULE = 60_000;

class Contest {
  winner: Rule | null = null;
  private bestScore: f32 = -1;
  private bestLot: u32 = 0;
  /** Ties go by lots that are drawn afresh each time, so each rule is as likely. */
  private readonly draw: u64 = reinterpret<u64>(Math.random());

  constructor(
    private readonly voice: Term,
    private readonly rests: Rests,
    private readonly nowS: f64,
  ) {}

  /** Stops once that much effort has been spent. */
  enter(shelf: Shelf, spent: i32): void {
    let rule = shelf.rules;
    while (rule && effort.spent < spent) {
      this.consider(rule);
      rule = rule.next;
    }
  }

  @inline private consider(rule: Rule): void {
    effort.add(FUEL_PER_RULE);
    if (rule.score < this.bestScore || rule.restEndS > this.nowS) return;
    const lot = scrambled(rule.id ^ this.draw);
    if (rule.score === this.bestScore && lot <= this.bestLot) return;
    if (!rule.matches || !rule.response.suits(this.voice)) return;
    if (rule.speakerRestS > 0 && !this.rests.allows(rule.id)) return;
    this.winner = rule;
    this.bestScore = rule.score;
    this.bestLot = lot;
  }
}

/** A mod's rules are for the speakers that it placed or defined, unless the concept is open. */
function shelvesFor(concept: Document, speaker: Entity): Shelf[] {
  const isOpen = concept.flag("/open");
  const owner = speaker.owner;
  const definer = catalogue.classOf(speaker).author;
  const found: Shelf[] = [];
  let shelf = book.shelvesFor(concept);
  while (shelf) {
    if (isOpen || shelf.author === owner || shelf.author === definer) found.push(shelf);
    effort.add(FUEL_PER_SHELF);
    shelf = shelf.next;
  }
  return found.sort((a: Shelf, b: Shelf): i32 => a.ruleCount - b.ruleCount);
}

/** False if the world could not remember having used it. */
function startRest(rule: Rule, nowS: f64): bool {
  rule.restEndS = nowS + rule.worldRestS;
  const isKept = ledger.setRestEndS(rule.document.id, rule.restEndS);
  return isKept || rule.worldRestS < Infinity;
}

/** What the speaker says about a concept, if anything. It spends no more than about `spent` in all. */
export function chooseLine(
  concept: Document,
  speaker: Entity,
  voice: Term,
  activator: Entity,
  spent: i32,
): Line | null {
  const shelves = shelvesFor(concept, speaker);
  if (shelves.length === 0) return null;
  const nowS = (world.tick() as f64) / 60;
  const rests = new Rests(speaker, nowS);
  const contest = new Contest(voice, rests, nowS);
  gatherFacts(speaker, activator);
  // Smallest first, each with an even share of what is left, so only a mod with too much loses any.
  for (let index = 0; index < shelves.length; index++) {
    contest.enter(shelves[index], effort.spent + (spent - effort.spent) / (shelves.length - index));
  }

  const rule = contest.winner;
  if (!rule || (rule.worldRestS > 0 && !startRest(rule, nowS))) return null;
  effort.add(FUEL_TO_USE_RULE);
  if (rule.speakerRestS > 0) rests.add(rule.id, rule.speakerRestS);
  remember(speaker, rule.document.read("/remember"));
  return drawLine(rule.response, voice);
}
