// The compiler's messages name a cause. These add the fix, for what a newcomer is likely to write.

const ADVICE: [cause: RegExp, fix: string][] = [
  [
    / only has a getter|because it is a constant or a read-only property/,
    'A system can set only the components in its "writes", and a vector never changes: assign a new one.',
  ],
  [
    /^Module 'assembly\/generated' has no exported member/,
    "It has this mod's queries, and what its documents define or its systems declare.",
  ],
  [
    /^Not implemented: Closures/,
    "An inner function cannot use the outer one's variables. Use a loop, or pass them in.",
  ],
  [
    /^Not implemented: Iterators/,
    'Use "while (rows.next())" for a query or events, and a counting loop for an array.',
  ],
  [/^Not implemented: Exceptions/, "A throw always ends the call, so check beforehand."],
  [
    /^Conversion from type 'f64' to 'f32'/,
    'Use Mathf rather than Math, give the variable the type f32, or add "as f32".',
  ],
  [
    /^Type '([fiu]\d+|bool|Vec3|Quat|Entity)' is not assignable to type 'String'/,
    "Use .toString(), or a template literal.",
  ],
  [/^Operator .* types .*'Vec3'/, "Vectors have methods instead, such as add, subtract and scale."],
  [/'<object>'/, "An object literal needs a class as its type."],
  [/^Type expected/, "Every parameter and every function's result needs one, such as void."],
];

/** Types are named by their file, which says nothing to an author about ours. */
function tidy(message: string): string {
  return message.replace(/(~lib|assembly\/generated)\/([\w-]+\/)*/g, "");
}

export function explain(message: string): string {
  const imported = /^File '~lib\/(.+)\.ts' not found/.exec(message)?.[1];
  if (imported) {
    return `Cannot find "${imported}" in node_modules. The SDK is "modyard/sdk", and the mod's own files start with "./".`;
  }
  const tidied = tidy(message);
  const fix = ADVICE.find(([cause]) => cause.test(tidied))?.[1];
  return fix ? `${tidied.replace(/\.?$/, ".")} ${fix}` : tidied;
}
