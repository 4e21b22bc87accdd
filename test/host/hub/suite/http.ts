import { expect, test } from "vitest";
import { apiApp } from "../../../../host/hub/http/api.ts";
import { DEFAULT_LIMITS } from "../../../../host/hub/limits.ts";
import { API, HUB_PATHS } from "../../../../host/packages/hub/api.ts";
import { outcomeOf, slowUpload } from "../hub-caller.ts";
import { modZip } from "../uploads.ts";

const DECISION = HUB_PATHS.decision("gulls", "1.0.0");

export function httpTests(start) {
  test("the OpenAPI file has every route and no other, and says which need the token", async () => {
    const hub = await start();
    const { openapi, paths } = await hub.get(HUB_PATHS.openApi);
    const operations = Object.entries(paths).flatMap(([path, methods]) =>
      Object.entries(methods).map(([method, operation]) => ({ method, path, ...operation })),
    );
    const { routes } = apiApp({ store: hub.store, limits: DEFAULT_LIMITS });
    const served = routes
      .filter(({ method }) => method !== "ALL")
      .map(({ method, path }) => `${method.toLowerCase()} ${path.replace(/:(\w+)/g, "{$1}")}`);
    expect(openapi).toBe("3.1.0");
    expect(new Set(operations.map(({ method, path }) => `${method} ${path}`))).toEqual(
      new Set(served),
    );
    for (const { method, path, security, parameters } of operations) {
      const inPath = parameters.filter((one) => one.in === "path").map(({ name }) => `{${name}}`);
      expect(inPath).toEqual(path.match(/\{\w+\}/g) ?? []);
      const { status } = await hub.call(method.toUpperCase(), path.replace(/[{}]/g, ""));
      expect([path, status === 401]).toEqual([path, security.length === 1]);
    }
  });

  test("a bad request is told what is wrong", async () => {
    const hub = await start();
    const form = { ...hub.asModerator, "content-type": "application/x-www-form-urlencoded" };
    const mislabelled = { ...hub.asModerator, "content-type": "application/json" };
    for (const [outcome, method, path, body, headers = hub.asModerator] of [
      ["400 bad-request", "GET", `${HUB_PATHS.mods}?limit=101`],
      ["400 bad-request", "GET", `${HUB_PATHS.mods}?limit=ten`],
      ["400 bad-request", "GET", `${HUB_PATHS.mods}?q=a&after=7.0.aa`],
      ["400 bad-request", "GET", `${HUB_PATHS.mods}?q=${"a".repeat(201)}`],
      ["400 bad-request", "GET", `${HUB_PATHS.queue}?after=99999999999`],
      ["404 not-found", "GET", HUB_PATHS.mod("a%00b")],
      ["404 not-found", "GET", HUB_PATHS.blob(`sha256:${"0".repeat(64)}`)],
      ["404 not-found", "POST", DECISION, { action: "approve" }],
      ["400 bad-request", "POST", DECISION, { action: "approve", extra: 1 }],
      ["400 bad-request", "POST", DECISION, Uint8Array.of(123), mislabelled],
      ["413 too-large", "POST", DECISION, { action: "reject", reason: "x".repeat(20_000) }],
      ["415 wrong-type", "POST", HUB_PATHS.mods, modZip("gulls"), form],
    ]) {
      expect([path, outcomeOf(await hub.call(method, path, body, headers))]).toEqual([
        path,
        outcome,
      ]);
    }
    expect((await (await fetch(`${hub.url}${API}/nothing`)).json()).code).toBe("not-found");
  });

  test("uploads and requests are limited by address, whatever a client says its own is", async () => {
    const hub = await start({ limits: { uploadsPerMinute: 1, requestsPerMinute: 4 } });
    const from = (address) => ({ "x-forwarded-for": address });
    await hub.upload(modZip("gulls"));
    const second = await hub.call("POST", HUB_PATHS.mods, modZip("terns"), from("192.0.2.1"));
    expect(outcomeOf(second)).toBe("429 rate-limited");
    expect(Number(second.headers.get("retry-after"))).toBeGreaterThan(0);
    const reads = [];
    for (let n = 0; n < 3; n++) reads.push((await hub.call("GET", HUB_PATHS.info)).status);
    expect([reads[0], reads[2]]).toEqual([200, 429]);
    expect((await hub.get(HUB_PATHS.health)).status).toBe("ok");
  });

  test("behind a proxy, the address is the last that was forwarded, and an IPv6 network is one", async () => {
    const hub = await start({ isBehindProxy: true, limits: { requestsPerMinute: 1 } });
    for (const [forwarded, status] of [
      ["192.0.2.1", 200],
      ["192.0.2.9, 192.0.2.1", 429],
      ["::ffff:192.0.2.1", 429],
      ["192.0.2.1, 192.0.2.2", 200],
      ["2001:db8::1", 200],
      ["2001:0db8:0:0:1:2:3:4", 429],
      ["2001:db8:0:1::1", 200],
    ]) {
      const headers = { "x-forwarded-for": forwarded };
      const answer = await hub.call("GET", HUB_PATHS.info, undefined, headers);
      expect([forwarded, answer.status]).toEqual([forwarded, status]);
    }
  });

  test("another site's page may read, but may not write or send a token", async () => {
    const hub = await start();
    const { headers } = await fetch(hub.url + HUB_PATHS.mods, {
      method: "OPTIONS",
      headers: {
        origin: "http://localhost",
        "access-control-request-method": "POST",
        "access-control-request-headers": "authorization,content-type",
      },
    });
    expect(headers.get("access-control-allow-origin")).toBe("*");
    expect(headers.get("access-control-allow-headers")).toBe("If-None-Match");
  });

  test("a stop lets an upload that is under way finish, and takes no new one", async () => {
    const hub = await start();
    const upload = slowUpload(hub.url, modZip("gulls"), 100);
    await upload.sent;
    await hub.get(HUB_PATHS.health);
    const closed = hub.close();
    await expect(hub.get(HUB_PATHS.health)).rejects.toThrow("fetch failed");
    expect(await upload.finish()).toBe(201);
    await closed;
    const next = await start({ store: hub.store });
    expect((await next.audited("gulls")).state).toBe("pending");
  });
}
