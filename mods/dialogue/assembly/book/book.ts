// Every mod's lines, responses and rules, read once from the catalogue. Many take several ticks.
import { catalogue, Document, log, Value } from "modyard/sdk";
import { effort } from "../effort";
import { builtInFacts } from "../facts/built-in";
import { ledger } from "../state/ledger";
import { textTerm } from "../term";
import { Criterion } from "./criterion";
import { Line } from "./line";
import { Response } from "./response";
import { Rule, Shelf } from "./rule";
import { Shares } from "./shares";

/** Each is read after what it refers to. */
const KINDS: StaticArray<string> = ["line", "response", "rule"];
const LINES = 0;
const RESPONSES = 1;
const FUEL_PER_DOCUMENT = 1500;
const FUEL_PER_LISTED = 20;
const FUEL_PER_REFERENCE = 7000;
const FUEL_PER_RULE = 19_000;
const FUEL_TO_WARN = 100_000;

const lines = new Map<u32, Line>();
const responses = new Map<u32, Response>();
/** By concept. */
const shelves = new Map<u32, Shelf>();
/** Of the fuel that reading takes, which bounds the memory and the time too. */
const shares = new Shares(750_000_000, 2_000_000_000, 20_000_000);

let kind = -1;
let unread: Document[] = [];
const warnedAuthors = new Set<u32>();

function readResponse(document: Document): void {
  const ids = document.read("/lines");
  const found: Line[] = [];
  for (let index = 0; index < ids.length; index++) {
    const handle = catalogue.find(ids.at(index).text).handle;
    if (lines.has(handle)) found.push(lines.get(handle));
  }
  effort.add(ids.length * FUEL_PER_REFERENCE);
  responses.set(document.handle, new Response(document, found));
}

/** Once for each mod. */
function warnOfFact(rule: Document, test: Value): void {
  if (warnedAuthors.has(rule.author)) return;
  warnedAuthors.add(rule.author);
  effort.add(FUEL_TO_WARN);
  const key = test.get("key").text;
  log(`${rule.id} asks about "${key}", which is never known. Use one of ${builtInFacts()}.`);
}

function readCriteria(rule: Rule, written: Value): void {
  for (let index = written.length - 1; index >= 0; index--) {
    let test = written.at(index);
    if (test.length === 0) {
      test = catalogue.find(test.text).read("");
      effort.add(FUEL_PER_REFERENCE);
    }
    const criterion = new Criterion(test);
    if (criterion.isMisnamed) warnOfFact(rule.document, test);
    criterion.next = rule.criteria;
    rule.criteria = criterion;
    rule.score += test.get("weight").number(1);
  }
}

/** Documents come a mod at a time, so a mod's shelf is the first, if it has one. */
function shelve(rule: Rule, concept: Document): void {
  const author = rule.document.author;
  let shelf = book.shelvesFor(concept);
  if (!shelf || shelf.author !== author) {
    const added = new Shelf(author);
    added.next = shelf;
    shelves.set(concept.handle, added);
    shelf = added;
  }
  rule.next = shelf.rules;
  shelf.rules = rule;
  shelf.ruleCount++;
}

function readRule(document: Document): void {
  effort.add(FUEL_PER_RULE);
  const response = catalogue.find(document.text("/response")).handle;
  if (!responses.has(response)) return;
  const rule = new Rule(document, textTerm(document.id), responses.get(response));
  readCriteria(rule, document.read("/criteria"));
  const once = document.read("/once");
  const cooldown = document.read("/cooldown");
  rule.worldRestS = once.is("world") ? Infinity : cooldown.get("global").number();
  rule.speakerRestS = once.is("speaker") ? Infinity : cooldown.get("speaker").number();
  if (rule.worldRestS > 0) rule.restEndS = ledger.restEndS(document.id);
  shelve(rule, catalogue.find(document.text("/concept")));
}

function read(document: Document): void {
  const spentBefore = effort.spent;
  effort.add(FUEL_PER_DOCUMENT);
  const author = document.author;
  if (!shares.admits(author)) return;
  if (kind === LINES) lines.set(document.handle, new Line(document));
  else if (kind === RESPONSES) readResponse(document);
  else readRule(document);
  shares.add(author, effort.spent - spentBefore);
  if (!shares.admits(author))
    log(`The mod of ${document.id} has too much dialogue. The rest is left out.`);
}

export namespace book {
  export function isRead(): bool {
    return kind === KINDS.length;
  }

  /** Reads on until that much effort has been spent. */
  export function readUntil(spent: i32): void {
    while (!isRead() && effort.spent <= spent) {
      if (unread.length > 0) read(unread.pop());
      else if (++kind < KINDS.length) {
        unread = catalogue.ofKind(KINDS[kind]).reverse();
        effort.add(unread.length * FUEL_PER_LISTED);
      }
    }
  }

  export function shelvesFor(concept: Document): Shelf | null {
    return shelves.has(concept.handle) ? shelves.get(concept.handle) : null;
  }
}
