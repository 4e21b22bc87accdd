// Keeps the network in step with the world, a bounded amount in each tick.
import { world } from "modyard/sdk";
import { Pieces } from "../generated";
import { network } from "./network";
import { Piece } from "./piece";

const POINTS_READ_PER_TICK: i32 = 32;
/** An editor can move a piece or change its keyvalues, so one is read again this often. */
const REVIEW_TICKS: u32 = 20;
/** So that a mod which never stops laying track cannot keep the trains from starting. */
const MAX_CLOSED_TICKS: i32 = 300;

let lastRoll: u32 = 0;
let closedTicks: i32 = 0;

export function survey(pieces: Pieces): void {
  const roll = rollOf(pieces);
  if (roll !== lastRoll) forgetMissing(pieces);
  lastRoll = roll;
  if (network.isBusy) {
    const hasReadAll = readSome(pieces);
    // The nearest track may be one that is yet to be read.
    if (hasReadAll || network.isOpen) network.isBusy = !network.placeSome() || !hasReadAll;
    if (!network.isBusy || ++closedTicks > MAX_CLOSED_TICKS) network.isOpen = true;
  } else if (pieces.length > 0) review(pieces);
}

/** It changes when a piece comes or goes. */
function rollOf(pieces: Pieces): u32 {
  let roll: u32 = 0;
  while (pieces.next()) roll = rotl<u32>((roll ^ pieces.entity.id) * 0x9e3779b1, 13);
  return roll;
}

function forgetMissing(pieces: Pieces): void {
  const present = new Set<u32>();
  while (pieces.next()) present.add(pieces.entity.id);
  const known = network.pieces.values();
  for (let index = 0; index < known.length; index++) {
    if (!present.has(known[index].entity.id)) network.remove(known[index]);
  }
  network.queueUnplaced();
  network.isBusy = true;
}

/** Gives whether it has read them all. */
function readSome(pieces: Pieces): bool {
  const tracksBefore = network.tracks.length;
  let pointsRead = 0;
  let row = 0;
  for (; row < pieces.length && pointsRead < POINTS_READ_PER_TICK; row++) {
    const found = pieces.at(row);
    if (network.pieceOf(found.entity)) continue;
    const piece = new Piece(found.entity, found.role);
    network.add(piece);
    pointsRead += max(piece.points.length, 2);
  }
  if (network.tracks.length > tracksBefore) network.queueUnplaced();
  return row === pieces.length;
}

function review(pieces: Pieces): void {
  const tick = world.tick();
  if (tick % REVIEW_TICKS !== 0) return;
  const found = pieces.at((tick / REVIEW_TICKS) % pieces.length);
  const known = network.pieceOf(found.entity);
  const piece = new Piece(found.entity, found.role);
  if (!known || piece.equals(known)) return;
  network.remove(known);
  network.add(piece);
  network.queueUnplaced();
  network.isBusy = !network.placeSome();
}
