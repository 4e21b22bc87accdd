import { expect, onTestFinished, test, vi } from "vitest";
import { conclude } from "../../../host/audit/conclude.ts";
import { fuelChart } from "../../../host/hub/pages/fuel-chart.ts";
import { pageRoutes } from "../../../host/hub/pages/routes.ts";
import { HUB_PATHS } from "../../../host/packages/hub/api.ts";
import { sharedHub } from "../cli/installing/player.ts";
import { modZip } from "./local-hub.ts";
import { auditFinding } from "./uploads.ts";

const MARKUP = `"'><x-planted onload=1>`;
const RECORDING = new Map([["play.myrec", Buffer.from("a recording")]]);

/** Puts markup in every part of a report that a stranger has a say in. */
async function audit({ zip }) {
  const { report } = auditFinding(zip);
  const finding = {
    severity: "warning",
    code: "x",
    message: MARKUP,
    file: MARKUP,
    recording: "play.myrec",
  };
  const item = { id: MARKUP, licence: MARKUP, redistributable: true, placeholder: false };
  const change = { what: "detail", how: "changed", name: MARKUP, from: MARKUP, to: MARKUP };
  const contents = {
    permissions: [],
    touches: [],
    rating: {},
    origins: [{ vendor: MARKUP, items: [item] }],
  };
  const changes = { since: report.package, list: [change], omitted: 0 };
  return {
    report: conclude({ ...report, findings: [finding], contents, changes }),
    recordings: RECORDING,
  };
}

const hub = sharedHub(
  async () => {
    const words = { title: MARKUP, description: MARKUP, authors: [MARKUP], license: MARKUP };
    await hub.release(modZip("loud", words));
    await hub.upload(modZip("loud", { ...words, version: "2.0.0" }));
    await hub.audited("loud", "2.0.0");
  },
  { audit },
);

async function visit(path: string, cookie = "", form?, origin = hub.url) {
  const request = form && { method: "POST", body: new URLSearchParams(form) };
  const response = await fetch(hub.url + path, {
    ...request,
    redirect: "manual",
    headers: { cookie, origin },
  });
  return { status: response.status, headers: response.headers, text: await response.text() };
}

async function signIn() {
  const { headers } = await visit("/moderation/sign-in", "", { token: ` ${hub.token}\n` });
  return headers.get("set-cookie");
}

test("uploaded and typed text stays text, on pages that may run no script", async () => {
  const cookie = await signIn();
  const typed = encodeURIComponent(MARKUP);
  const paths = ["/", `/?q=${typed}`, "/mods/loud", "/moderation", "/moderation/mods/loud/2.0.0"];
  for (const path of paths) {
    const { text, headers } = await visit(path, cookie);
    expect(text, path).toContain("&quot;&#39;&gt;&lt;x-planted");
    expect(text, path).not.toContain("<x-planted");
    expect(headers.get("content-security-policy")).toMatch(
      /^default-src 'none'(?!.*(script|unsafe))/,
    );
  }
});

test("a mod's page is its approved version, and only that one says how to install it", async () => {
  const command = `modyard add loud world.json --hub ${hub.url}`;
  const recording = HUB_PATHS.recording("loud", "1.0.0", "play.myrec");
  const { text } = await visit("/mods/loud");
  for (const part of [command, recording, "Art and sound", "Changes since"])
    expect(text).toContain(part);
  const pending = (await visit("/mods/loud/2.0.0")).text;
  expect(pending).toMatch(/noindex.*no moderator has looked at it/s);
  expect(pending).not.toMatch(/modyard add|\/blobs\/|\/recordings\//);
});

test.each([
  ["/mods/absent", 404],
  ["/mods/loud/9.9.9", 404],
  ["/mods/..%2Fmoderation%2Fqueue", 404],
  ["/elsewhere", 404],
  ["/?after=junk", 400],
])("%s is a page that says what is wrong", async (path, status) => {
  expect(await visit(path)).toMatchObject({
    status,
    text: expect.stringContaining('role="alert"'),
  });
});

test("browsing is paged, and the next page keeps the search", async () => {
  for (const id of ["crate", "keg"]) await hub.release(modZip(id, { title: "Wooden" }));
  const oneAtATime = (path: string) => fetch(hub.url + path.replace(/limit=\d+/, "limit=1"));
  const pages = pageRoutes({ api: oneAtATime, token: hub.token });
  const listed = (text: string) => [...text.matchAll(/href="\/mods\/(\w+)"/g)].map(([, id]) => id);
  const first = await (await pages.request("/?q=wooden")).text();
  const [, next] = /rel="next" href="(.*?)"/.exec(first);
  const second = await (await pages.request(next.replaceAll("&amp;", "&"))).text();
  expect([listed(first), listed(second)]).toEqual([["crate"], ["keg"]]);
  expect(second).not.toContain('rel="next"');
});

test("nobody decides or downloads without a current visit, or from another site's form", async () => {
  const path = "/moderation/mods/loud/2.0.0";
  const approve = { action: "approve" };
  const cookie = await signIn();
  expect(cookie).toMatch(/HttpOnly.*SameSite=Strict/);
  expect(cookie).not.toContain(hub.token);
  expect(await visit("/moderation/sign-in", "", { token: "a-guess" })).toMatchObject({
    status: 401,
  });
  for (const bad of ["", cookie.replace(/=\d/, "=9")]) {
    expect((await visit(path, bad, approve)).status).toBe(401);
    expect((await visit(`${path}/zip`, bad)).status).toBe(401);
  }
  expect((await visit(path, cookie, approve, "http://127.0.0.1:1")).status).toBe(403);
  expect((await visit(`${path}/recordings/play.myrec`, cookie)).text).toBe("a recording");

  const later = vi.spyOn(Date, "now").mockReturnValue(Date.now() + 9 * 3_600_000);
  onTestFinished(() => later.mockRestore());
  expect((await visit(path, cookie, approve)).status).toBe(401);
  expect((await hub.audited("loud", "2.0.0")).state).toBe("pending");
});

test("a rejection needs a reason, which the mod's page then shows", async () => {
  const cookie = await signIn();
  const reject = (reason) =>
    visit("/moderation/mods/loud/2.0.0", cookie, { action: "reject", reason });
  expect(await reject("")).toMatchObject({
    status: 400,
    text: expect.stringContaining("a reason"),
  });
  expect((await reject("Too <b>loud")).status).toBe(303);
  expect((await visit("/mods/loud/2.0.0")).text).toContain("Too &lt;b&gt;loud");
});

test("the fuel chart is drawn to the budget if that is near, and otherwise to twice the peak", () => {
  const tops = (limit: number) => {
    const chart = fuelChart({ series: [0, 300, 600], ticksPerPoint: 5, peak: 600, limit }, 15);
    return [...String(chart).matchAll(/ y1?="(.*?)"/g)].map(([, y]) => Number(y));
  };
  expect(tops(1000)).toEqual([100, 70, 40, 0]);
  expect(tops(1_000_000)).toEqual([100, 75, 50]);
});
