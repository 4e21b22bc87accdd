// What a player sees between missions.
import { present, ui, Vec3, world } from "modyard/sdk";
import { effort } from "../effort";
import { Lobby } from "../offering/lobby";
import { Marker } from "../offering/marker";
import { balanceOf } from "../pay";
import { Visitor } from "../visitor";
import { moneyText } from "../wording";
import { MARKER_COLOUR } from "./colours";

const SIGN_SIGHT_M: f32 = 40;
const SIGN_HEIGHT_M: f32 = 2.2;
const WALLET_SIGHT_M: f32 = 3;

function statusOf(lobby: Lobby): string {
  const missing = lobby.playersMissing;
  if (missing > 0) return `Waiting for ${missing} more ${missing === 1 ? "player" : "players"}`;
  return lobby.ticksLeft > 0 ? `Starts in ${(lobby.ticksLeft + 59) / 60}` : "Getting ready";
}

function showLobby(visitor: Visitor, lobby: Lobby): void {
  const billing = lobby.marker.billing;
  if (!billing) return;
  const detail = billing.brief === "" ? statusOf(lobby) : `${billing.brief}\n${statusOf(lobby)}`;
  ui.banner(visitor.player.entity, billing.title, detail);
}

function showMarker(visitor: Visitor, marker: Marker): void {
  const player = visitor.player.entity;
  const position = marker.place.position;
  present.beacon(player, position, MARKER_COLOUR, marker.radiusM);
  if (marker.place.distanceTo(visitor.x, visitor.z) > SIGN_SIGHT_M || visitor.lobby) return;
  const billing = marker.billing;
  if (billing)
    ui.sign(player, position.addScaled(Vec3.UP, SIGN_HEIGHT_M), billing.title, billing.terms);
}

function showWallet(visitor: Visitor): void {
  if (visitor.walletText === "" && effort.isLeft())
    visitor.walletText = moneyText(balanceOf(visitor.player));
  ui.row(visitor.player.entity, ["Wallet", visitor.walletText]);
}

export function showOffers(visitor: Visitor, most: i32): void {
  let notice = visitor.notice;
  if (notice && world.tick() >= notice.untilTick) notice = visitor.notice = null;
  const lobby = visitor.lobby;
  if (lobby) showLobby(visitor, lobby);
  else if (notice) ui.banner(visitor.player.entity, notice.title, notice.detail, notice.tone);

  const markers = visitor.markers;
  for (let index = 0; markers && index < min(markers.length, most); index++)
    showMarker(visitor, markers[index]);
  const isAtMarker =
    markers !== null && markers.length > 0 && markers[0].holds(visitor, WALLET_SIGHT_M);
  if (notice || isAtMarker) showWallet(visitor);
}
