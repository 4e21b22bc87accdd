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

  /** Stops once that much effort has been spent, and says whether every rule was tried. */
  enter(shelf: Shelf, spent: i32): bool {
    let rule = shelf.rules;
    while (rule && effort.spent < spent) {
      this.consider(rule);
      rule = rule.next;
    }
    return rule === null;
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

/** A choice of what one speaker says about one concept. */
export class Choice {
  /** Some rules were not tried, for want of effort. */
  isCutShort: bool = false;
  private winner: Rule | null = null;
  private readonly nowS: f64 = (world.tick() as f64) / 60;

  constructor(
    private readonly speaker: Entity,
    private readonly voice: Term,
  ) {}

  /** Changes nothing in the world, and stops once that much effort has been spent. */
  weigh(concept: Document, activator: Entity, spent: i32): void {
    const shelves = shelvesFor(concept, this.speaker);
    if (shelves.length === 0) return;
    const contest = new Contest(this.voice, new Rests(this.speaker, this.nowS), this.nowS);
    gatherFacts(this.speaker, activator);
    // Smallest first, each with an even share of what is left, so only a mod with too much loses any.
    for (let index = 0; index < shelves.length; index++) {
      const share = (spent - effort.spent) / (shelves.length - index);
      if (!contest.enter(shelves[index], effort.spent + share)) this.isCutShort = true;
    }
    this.winner = contest.winner;
  }

  /** Uses the best rule, if there is one. */
  take(): Line | null {
    const rule = this.winner;
    if (!rule || (rule.worldRestS > 0 && !startRest(rule, this.nowS))) return null;
    effort.add(FUEL_TO_USE_RULE);
    if (rule.speakerRestS > 0) new Rests(this.speaker, this.nowS).add(rule.id, rule.speakerRestS);
    remember(this.speaker, rule.document.read("/remember"));
    return drawLine(rule.response, this.voice);
  }
}
