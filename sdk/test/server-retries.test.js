import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { createClient } from "tapline-sdk/server";
import { startCluster } from "./cluster.js";
import { loseAnswer, proxy, refuse, staySilent } from "./proxy.js";

const cluster = await startCluster({ size: 3 });
const PURCHASE = { events: [{ type: "conversion", revenue: 4.99, currency: "EUR" }] };

/** Returns a client that meets the steps' faults, and one that meets none. */
async function behind(t, ...steps) {
  const key = (await cluster.account()).api_key;
  const { url, requests } = await proxy(t, () => cluster.url, ...steps);
  return { tapline: createClient({ url, key }), direct: createClient({ url: cluster.url, key }), requests };
}

describe("a retry", { concurrency: true }, () => {
  test("makes no second link", async (t) => {
    const { tapline, direct, requests } = await behind(t, loseAnswer);
    const link = await tapline.links.create({ target: "https://shop.example" });
    assert.equal(requests.length, 2);
    assert.deepEqual((await direct.links.list()).data, [link]);
  });

  test("counts no purchase twice", async (t) => {
    const { tapline, direct } = await behind(t, loseAnswer);
    assert.equal((await tapline.events.create(PURCHASE)).duplicates, 1);
    await tapline.events.create(PURCHASE);
    assert.equal((await direct.events.list()).data.length, 2);
  });

  test("does not report its own delete as a missing link", async (t) => {
    const { tapline, direct } = await behind(t, loseAnswer);
    await direct.links.create({ slug: "spring" });
    assert.deepEqual(await tapline.links.delete("spring", { permanent: true }), { success: true });
  });

  test("is not made of a call that could run twice", async (t) => {
    const { tapline, direct } = await behind(t, loseAnswer);
    await assert.rejects(tapline.sdkKeys.create({ name: "Tool" }), { code: "network" });
    assert.equal((await direct.sdkKeys.list()).data.filter((key) => key.name === "Tool").length, 1);
  });

  test("is not made of events that came as text, and so have no ids", async (t) => {
    const { tapline, direct } = await behind(t, loseAnswer);
    await assert.rejects(tapline.events.create(JSON.stringify(PURCHASE)), { code: "network" });
    await cluster.settle();
    assert.equal((await direct.events.list()).data.length, 1);
  });

  test("waits for Retry-After, whatever the call", async (t) => {
    const { tapline, requests } = await behind(t, refuse(429, "rate_limited", { "retry-after": "2" }));
    await tapline.sdkKeys.create({ name: "Tool" });
    assert.ok(requests[1].at - requests[0].at >= 1990);
  });

  test("is left to the caller if the wait is too long", async (t) => {
    const { tapline } = await behind(t, refuse(503, "unavailable", { "retry-after": "600" }));
    await assert.rejects(tapline.links.create({}), { code: "unavailable", retryAfterMs: 600_000 });
  });

  test("follows a timeout, as often as it is allowed", async (t) => {
    const { tapline, requests } = await behind(t, staySilent, staySilent);
    await assert.rejects(tapline.apps.list({ timeoutMs: 400, retries: 1 }), { code: "timeout" });
    assert.ok(requests.length <= 2);
    assert.deepEqual((await tapline.apps.list({ timeoutMs: 1000 })).data, []);
  });

  test("follows a proxy's error page, and never a redirect or a refusal", async (t) => {
    const page = (status, headers) => (response) => response.writeHead(status, headers).end("<html>");
    const steps = [page(502), page(301, { location: "/" }), page(200), refuse(400, "invalid_request")];
    const { tapline, requests } = await behind(t, ...steps);
    await assert.rejects(tapline.links.create({}), { code: "http_error", status: 301 });
    await assert.rejects(tapline.links.create({}), { code: "http_error", status: 200 });
    await assert.rejects(tapline.links.create({}), { code: "invalid_request" });
    assert.equal(requests.length, 4);
  });

  test("ends when the caller aborts", async (t) => {
    const abort = new AbortController();
    const { tapline, requests } = await behind(t, (response) => {
      refuse(429, "rate_limited", { "retry-after": "200" })(response);
      setTimeout(() => abort.abort(new Error("enough")), 50);
    });
    await assert.rejects(tapline.apps.list({ signal: abort.signal }), /enough/);
    assert.equal(requests.length, 1);
  });
});

test("a link whose primary died with the answer is the one that the next primary gives", async (t) => {
  const key = (await cluster.account()).api_key;
  let node = await cluster.primary();
  const killPrimary = async (response, ask) => {
    await ask();
    const dead = await cluster.killPrimary();
    node = cluster.urls.find((url) => url !== dead);
    response.destroy();
  };
  const { links } = createClient({ url: (await proxy(t, () => node, killPrimary)).url, key });
  const link = await links.create({ target: "https://shop.example" });
  assert.deepEqual((await links.list()).data, [link]);
});
