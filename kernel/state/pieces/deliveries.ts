import { byCodeUnit } from "../../formats/names.ts";
import { optional, record, type Shape } from "../../formats/shapes.ts";
import type { Delivery } from "../../io/delivery-queue.ts";
import type { Named } from "../../io/name-index.ts";
import type { Piece } from "../piece.ts";
import { entity, ioValue, name, tick } from "../value-shapes.ts";

interface DeliveryRow {
  /** Whose queue it is in. */
  mod: string;
  /** Left out for one that is due already, and waits only for its mod's budget. */
  dueTick?: number;
  delivery: Delivery;
}

const target: Shape<string | number> = (value) =>
  typeof value === "number" ? entity(value) : name(value);

export const deliveries: Piece<DeliveryRow> = {
  name: "deliveries",
  noun: ["delayed input", "delayed inputs"],
  shape: record<DeliveryRow>({
    mod: name,
    dueTick: optional(tick),
    delivery: record<Delivery>({
      activator: entity,
      caller: entity,
      from: entity,
      source: name,
      output: name,
      scope: name,
      target,
      input: name,
      value: ioValue,
      reached: optional(record<Named>({ name, entity })),
    }),
  }),
  save: ({ switchboard }) =>
    switchboard.queues
      .toSorted((a, b) => byCodeUnit(a.mod.id, b.mod.id))
      .flatMap((queue) => {
        const { ready, waiting } = queue.snapshot();
        const mod = queue.mod.id;
        return [
          ...ready.map((delivery) => ({ mod, delivery })),
          ...waiting.map(([dueTick, delivery]) => ({ mod, dueTick, delivery })),
        ];
      }),
  restore(row, opening) {
    const { mods, switchboard } = opening.state;
    const { dueTick, delivery } = row;
    const mod = mods.find(row.mod);
    const queue = mod && switchboard.queueOf(mod);
    const awaited = opening.absentEntities.get(delivery.target as number);
    if (!queue?.hasRoomFor(delivery.value) || awaited) opening.setAside(row, awaited ?? [row.mod]);
    else queue.add(dueTick === undefined ? undefined : opening.dueTick(dueTick), delivery);
  },
};
