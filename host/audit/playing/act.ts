/** Something that takes time. It queues inputs, and yields to let one tick run. */
export type Act<Result = void> = Generator<void, Result>;

export function* wait(ticks: number): Act {
  for (let done = 0; done < ticks; done++) yield;
}

/** Ends when the last of them has. */
export function* together(acts: readonly Act<unknown>[]): Act {
  let running = acts;
  for (;;) {
    running = running.filter((act) => !act.next().done);
    if (running.length === 0) return;
    yield;
  }
}
