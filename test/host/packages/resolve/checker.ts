// A plain statement of what a solution is, sharing no code with the resolver.
import semver from "semver";

const fits = (version, range) => semver.satisfies(version, range, { includePrerelease: true });

/** Why `chosen`, a map from id to release, is not a solution, or undefined if it is. */
export function flawIn(chosen, { requests, engine }) {
  for (const { id, range } of requests) {
    if (!chosen.has(id) || !fits(chosen.get(id).version, range)) return `${id} is not ${range}`;
  }
  for (const release of chosen.values()) {
    const { id, depends = {}, optional = {}, conflicts = {} } = release;
    if (!fits(engine, release.engine ?? "*")) return `${id} needs another engine`;
    for (const [other, range] of Object.entries(depends)) {
      if (!chosen.has(other) || !fits(chosen.get(other).version, range))
        return `${id} needs ${other}`;
    }
    for (const [other, range] of Object.entries(optional)) {
      if (chosen.has(other) && !fits(chosen.get(other).version, range))
        return `${id} rejects ${other}`;
    }
    for (const [other, range] of Object.entries(conflicts)) {
      if (chosen.has(other) && fits(chosen.get(other).version, range))
        return `${id} hates ${other}`;
    }
  }
  return undefined;
}

/** The chosen mods that nothing asked for. */
export function strays(chosen, { requests }) {
  const needed = new Set(requests.map(({ id }) => id));
  for (const id of needed)
    for (const other of Object.keys(chosen.get(id).depends ?? {})) needed.add(other);
  return [...chosen.keys()].filter((id) => !needed.has(id));
}

/** Tries every combination of versions and absences of these mods. */
export function hasSolution(ids, problem, chosen = new Map()) {
  if (ids.length === 0) return flawIn(chosen, problem) === undefined;
  const [id, ...rest] = ids;
  if (hasSolution(rest, problem, chosen)) return true;
  return problem
    .releasesOf(id)
    .some((release) => hasSolution(rest, problem, new Map(chosen).set(id, release)));
}

export function problemOf(releases, wanted, extra = {}) {
  const byId = new Map();
  for (const release of releases) byId.set(release.id, [...(byId.get(release.id) ?? []), release]);
  const requests = wanted.map((entry) => ({
    id: entry.split("@")[0],
    range: entry.split("@")[1] ?? "*",
  }));
  return { requests, releasesOf: (id) => byId.get(id) ?? [], engine: "1.0.0", ...extra };
}

/**
 * The problem cut down to a failure's facts, after checking that the releases really say them. If
 * this has no solution, neither has the whole, which only adds constraints.
 */
export function problemFromFacts(facts, problem) {
  const reduced = new Map();
  const releasesOf = (id) => {
    const bare = ({ version }) => ({ id, version, depends: {}, optional: {}, conflicts: {} });
    if (!reduced.has(id)) reduced.set(id, problem.releasesOf(id).map(bare));
    return reduced.get(id);
  };
  for (const { kind, target, range, releases = [] } of facts) {
    if (target) releasesOf(target);
    for (const release of releases) {
      const said = kind === "engine" ? release.engine : release[kind][target];
      if (said !== range) throw new Error(`${release.id} does not say ${kind} ${target} ${range}`);
      const copy = releasesOf(release.id).find(({ version }) => version === release.version);
      if (kind === "engine") copy.engine = range;
      else copy[kind][target] = range;
    }
  }
  const requests = problem.requests.filter((one) => facts.some(({ request }) => request === one));
  return { ids: [...reduced.keys()], problem: { ...problem, requests, releasesOf } };
}
