// Any mod may write dialogue, so each step counts roughly the fuel that it takes. What does not fit
// in a tick waits or is passed over, and no document can make this mod run out.

export namespace effort {
  export let spent: i32 = 0;

  export function add(fuel: i32): void {
    spent += fuel;
  }
}
