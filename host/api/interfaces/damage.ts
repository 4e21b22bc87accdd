import { invalid } from "../../../kernel/mod/fault.ts";
import { hostFunction } from "../abi/declaration.ts";

const MAX_PART = 127;

export const damage = {
  doc: "Damage, in joules. The kernel applies the world's `pvp` and `pedHarm` rules to it.",
  functions: {
    deal: hostFunction({
      doc:
        "Takes from the health of an entity and of one of its parts. The instigator is a " +
        "player whom the mod has cause to name, or 0.",
      capabilities: ["damage.deal"],
      fuel: 8000,
      params: [
        ["entity", "u32"],
        ["part", "u32"],
        ["joules", "f32"],
        ["instigator", "u32"],
      ],
      run({ call }, entity, part, joules, instigator) {
        if (part > MAX_PART) throw invalid(`no class has a part ${part}.`);
        call.physics.damage(entity, part, joules, call.players.vouchedFor(instigator));
      },
    }),
    "may-deal": hostFunction({
      doc:
        "Whether the entity exists and the mod has the authority to damage it. Damaging one " +
        "without it is a fault. The rules may still spare a person.",
      capabilities: ["damage.deal"],
      fuel: 800,
      params: [["entity", "u32"]],
      result: "bool",
      run: ({ call }, entity) => call.physics.may("damage", entity),
    }),
  },
};
