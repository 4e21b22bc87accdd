// What a scenario test reads from its worlds, so that two runs of it can be compared.

function numbersIn(value: unknown, into: number[]): void {
  if (typeof value === "number" || typeof value === "boolean") into.push(Number(value));
  else if (typeof value === "object" && value !== null) {
    for (const inner of Object.values(value)) numbersIn(inner, into);
  }
}

/** A world or a player that adds every number it gives to `numbers`. Text holds ids, so it is left out. */
export function witnessed<Subject extends object>(subject: Subject, numbers: number[]): Subject {
  const noted = (key: string | symbol, value: unknown): unknown => {
    if (key === "join") return witnessed(value as object, numbers);
    numbersIn(value, numbers);
    return value;
  };
  return new Proxy(subject, {
    get(_, key) {
      const member = subject[key];
      if (typeof member !== "function") return noted(key, member);
      return (...args: unknown[]) => noted(key, member.apply(subject, args));
    },
  });
}
