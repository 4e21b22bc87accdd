import { catalogue, io, keyvalues, Signals, say, world } from "modyard/sdk";
import { book } from "./book/book";
import { Line } from "./book/line";
import { Choice } from "./choose";
import { effort } from "./effort";
import { Speaker, Speakers, Transform } from "./generated";
import { Request, Requests } from "./requests";
import { textTerm } from "./term";

/** Marks on the tick's effort, of 5M. The gap above each is for the one step that passes it. */
const HEAR_UNTIL = 1_000_000;
const READ_UNTIL = 1_200_000;
const BEGIN_ANSWERS_UNTIL = 1_200_000;
const CHOOSE_UNTIL = 3_700_000;
/** Of the 50M that a fresh instance has. */
const WARM_UNTIL = 30_000_000;
const FUEL_TO_SAY = 15_000;
/** A call may start only so many sounds. */
const MAX_ANSWERS = 16;
/** Ending lines leaves this many of the tick's outputs for the answers. */
const FIRES_KEPT = 12 * MAX_ANSWERS;

function play(line: Line, request: Request): void {
  const speaker = request.speaker;
  const at = Transform.of(speaker).position;
  say(line.document, speaker, at, keyvalues.number(speaker, "radiusM"));
  Speaker.of(speaker).isSpeaking = true;
  Speaker.of(speaker).quietFrom = world.tick() + line.ticks;
  io.output(speaker, "OnPlayed", line.document.id, request.activator);
}

/** False if it should wait for a tick in which less has been done before it. */
function answer(request: Request, isFirst: bool): bool {
  const speaker = request.speaker;
  effort.add(FUEL_TO_SAY);
  // Only a class can hand its entities over: the component alone gives no authority.
  if (!catalogue.classOf(speaker).has("/components/speaker")) return true;
  const wanted = catalogue.find(request.wanted);
  const kind = wanted.text("/kind");
  const voice = textTerm(keyvalues.text(speaker, "voice") || "*");
  if (kind === "line") {
    const line = new Line(wanted);
    if (line.suits(voice)) play(line, request);
    line.free();
  } else if (kind === "concept") {
    const choice = new Choice(speaker, voice);
    choice.weigh(wanted, request.activator, CHOOSE_UNTIL);
    if (choice.isCutShort && !isFirst) return false;
    const line = choice.take();
    if (line) play(line, request);
    Speaker.of(speaker).eventFacts = "";
  }
  return true;
}

/** Ends the lines that are over, and gathers the requests that had to wait. */
function review(speakers: Speakers, requests: Requests): void {
  const tick = world.tick() as i32;
  while (speakers.next()) {
    const speaker = speakers.entity;
    if (speakers.isWaiting && effort.spent < HEAR_UNTIL / 2) requests.resume(speaker);
    const hasFinished = speakers.isSpeaking && speakers.quietFrom <= tick;
    if (!hasFinished || io.firesLeft() <= FIRES_KEPT) continue;
    Speaker.of(speaker).isSpeaking = false;
    io.output(speaker, "OnFinished");
  }
}

export function warm(): void {
  book.readUntil(WARM_UNTIL);
}

export function speak(speakers: Speakers, signals: Signals): void {
  effort.spent = 0;
  const requests = new Requests();
  review(speakers, requests);
  requests.hear(signals, HEAR_UNTIL);
  const isReady = book.isRead();
  if (!isReady) book.readUntil(READ_UNTIL);
  const all = requests.all;
  // The turn moves on each tick, so that a speaker with much to weigh delays no other for long.
  const first = all.length > 0 ? (world.tick() as i32) % all.length : 0;
  for (let turn = 0; turn < all.length; turn++) {
    const request = all[(first + turn) % all.length];
    const mayAnswer = isReady && turn < MAX_ANSWERS && effort.spent < BEGIN_ANSWERS_UNTIL;
    const isAnswered = mayAnswer && answer(request, turn === 0);
    Speaker.of(request.speaker).isWaiting = !isAnswered;
    Speaker.of(request.speaker).wanted = isAnswered ? "" : request.wanted;
  }
}
