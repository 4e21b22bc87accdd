// The town's bank, and the job on it, by scripted player input alone.
import { join } from "node:path";
import { expect, test } from "vitest";
import { RunningScenario } from "../../sdk/testing/running-scenario.ts";
import { BankRobber, WAY } from "../fixtures/bank-robber.ts";
import { townWithOnly } from "../fixtures/living-world.ts";
import { drive, endOf, giveUp, RINGS, shown, start } from "../fixtures/town-missions.ts";

const GANG = join(import.meta.dirname, "gang");
const modSet = await townWithOnly(["missions", "vehicles", "power", "dialogue"], [GANG]);
const openTown = () => new RunningScenario(modSet, "missions", {});

const vaultOpening = (realm) => realm.get(realm.instance("gen#BANK.vault-door.1"), "door").opening;

function cased() {
  const world = openTown();
  const player = start(world, RINGS.bank);
  const robber = new BankRobber(world, player);
  robber.caseTheBank();
  const isRinging = () => {
    world.step(16);
    return player.world.effects().some(({ id }) => id === "power:sound/bell");
  };
  const tasks = () => shown(player, "task").map(({ text }) => text);
  return { world, player, robber, isRinging, tasks };
}

test("with the power cut the alarm stays silent, and the cash and the gold pay in full", () => {
  const { world, player, robber, isRinging } = cased();
  expect(player.isInInstance).toBe(true);
  robber.throwTheSwitch();
  robber.openTheVault();
  robber.enterTheVault();
  expect([isRinging(), vaultOpening(world.shared)]).toEqual([false, 0]);
  robber.carryToTheVan("cash");
  robber.walk(...WAY.indoors);
  robber.enterTheVault();
  robber.carryToTheVan("gold");
  expect(isRinging()).toBe(false);
  const said = player.world.takePlayed().map(({ id }) => id);
  expect(said).toContainEqual(expect.stringMatching(/^ncl:line\/teller-/));
  expect(said.filter((id) => id?.startsWith("ncl:line/bank-"))).toEqual(
    ["start", "cased", "cut", "open", "loaded", "gold"].map((name) => `ncl:line/bank-${name}`),
  );
  robber.getInTheVan();
  drive(world, player);
  expect(endOf(world, player)).toMatchObject({ succeeded: true, money: 1000 + 500 + 500 });
  expect(world.log).toEqual([]);
});

test("with the power on the alarm rings, and a quick getaway earns no bonus", () => {
  const { world, player, robber, isRinging, tasks } = cased();
  const secondsLeft = () => shown(player, "timer")[0].seconds;
  robber.openTheVault();
  expect(isRinging()).toBe(false);
  expect(tasks()).toContain("Never set off the alarm, for £500");
  expect(secondsLeft()).toBeGreaterThan(500);
  robber.enterTheVault();
  expect(isRinging()).toBe(true);
  expect(Math.abs(secondsLeft() - 88)).toBeLessThan(2);
  expect(tasks().slice(1)).toEqual(["Take the cash", "Take the gold too, for £500"]);
  robber.carryToTheVan("cash");
  robber.getInTheVan();
  drive(world, player);
  expect(endOf(world, player)).toMatchObject({ succeeded: true, money: 1000 });
});

test("the caretaker restores the power, and silencing the bell does not stop the police", () => {
  const { world, player, robber, isRinging } = cased();
  robber.throwTheSwitch();
  robber.openTheVault();
  world.step(30 * 60);
  robber.enterTheVault();
  const alarmTick = world.tick;
  expect(isRinging()).toBe(true);
  robber.walk([1.2, -115.6]);
  robber.throwTheSwitch();
  expect(isRinging()).toBe(false);
  expect(endOf(world, player, 90 * 60)).toEqual({
    succeeded: false,
    money: 0,
    banner: "The bank job\nThe polis caught up with you",
  });
  expect(Math.round((world.tick - alarmTick) / 60)).toBe(90);
});

test("two missions that want the bank: the second goes private", () => {
  const world = openTown();
  const raider = start(world, [-12, 0, -96], "Ada");
  const saver = start(world, [12, 0, -96], "Bea");
  expect([raider.isInInstance, saver.isInInstance]).toEqual([false, true]);
  expect(vaultOpening(world.shared)).toBeGreaterThan(0.5);
  expect(vaultOpening(saver.world)).toBe(0);

  for (const z of [-100, -108.5]) saver.walkTo([0, 0, z]);
  expect(endOf(world, saver)).toMatchObject({ succeeded: true, money: 5 });
  giveUp(world, raider);
  expect(vaultOpening(world.shared)).toBe(0);
  expect(start(world, [12, 0, -96], "Cal").isInInstance).toBe(false);
});
