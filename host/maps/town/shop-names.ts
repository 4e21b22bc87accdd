// Every name is invented.
import type { Dice } from "../dice.ts";

const SIGNS = [
  "Canny Cuts",
  "The Stottie Shop",
  "Pease & Love",
  "Cod Almighty",
  "Howay Hardware",
  "Why Aye Phones",
  "The Keelman's Rest",
  "Bait Box",
  "Hinny's Tea Room",
  "Netty & Tap",
  "Spuggy Records",
  "Clarty Paws",
  "Ket Corner",
  "Gan Canny Cycles",
  "Ouseton Post Office",
  "The Bonny Lad",
  "Suds Laundrette",
  "Golden Lantern",
  "Bairns' Toys",
  "The Leek Club",
  "Radgie Tattoo",
  "Taj of the Tyne",
  "Gadgie Gadgets",
  "Plodge Swimwear",
];

const FAMILIES =
  `Armstrong Charlton Dodds Elsdon Fenn Forster Hedley Heslop Iqbal Kaur Laidler Milburn
  Nowak Okafor Pringle Rahman Ridley Robson Storey Tulip Urwin Wanless Wong Rossi`.split(/\s+/);

const TRADES =
  `Butcher,Baker,Grocer,Chemist,Books,Florist,Newsagent,Optician,Barber,Carpets,Lettings,
  Fruit & Veg,Cobbler,Antiques,Tailor,Deli,Wines,Cafe,Jeweller,Electrical`.split(/,\s*/);

/** Gives no name twice. */
export function* shopNames(dice: Dice): Generator<string, never> {
  const used = new Set<string>();
  for (;;) {
    const family = dice.pick(FAMILIES);
    const trade = dice.pick(TRADES);
    const plain = dice.chance(0.5) ? `${family}'s ${trade}` : `${family} - ${trade}`;
    const name = dice.chance(0.45) ? dice.pick(SIGNS) : plain;
    if (used.has(name)) continue;
    used.add(name);
    yield name;
  }
}
