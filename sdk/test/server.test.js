import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { test } from "node:test";
import { TaplineError, createClient, verifyWebhook } from "tapline-sdk/server";
import { startCluster } from "./cluster.js";
import { proxy, serve } from "./proxy.js";

const require = createRequire(import.meta.url);
const cluster = await startCluster({ settings: ["WEBHOOK_ALLOW_PRIVATE=1"] });
const { url } = cluster;

async function newClient(options) {
  return createClient({ url, key: (await cluster.account()).api_key, ...options });
}

test("a link is created, read, changed and deleted with a server key", async () => {
  const { key } = await (await newClient()).serverKeys.create({ name: "Shop", access: "write" });
  const { links } = createClient({ url: `${url}/api/v1/`, key });
  const link = await links.create({ slug: "spring", target: "https://shop.example", external_id: "a/b?c é" });
  assert.deepEqual(await links.get("ext_a/b?c é"), link);
  assert.equal((await links.update("spring", { campaign: "sale" })).campaign, "sale");
  await assert.rejects(links.delete("spring", { permanent: true }), { status: 403 });
  await links.delete("spring");
  await assert.rejects(links.get("spring"), { code: "not_found", status: 404 });
});

test("a refusal is an error with the API's code and keys", async () => {
  const { links } = await newClient();
  await links.create({ slug: "spring" });
  const error = await links.create({ slug: "spring" }).catch((thrown) => thrown);
  assert.ok(error instanceof TaplineError);
  assert.deepEqual([error.status, error.code, error.details.slug], [409, "conflict", "spring"]);
  assert.match(error.details.request_id, /^\S{8,}$/);
});

test("a misspelt field is a warning", async (t) => {
  const { key } = await (await newClient()).serverKeys.create({ name: "Shop", access: "write" });
  const told = [];
  const link = await createClient({ url, key, onWarning: (w) => told.push(w) }).links.create({ traget: "shop.example" });
  assert.match(JSON.stringify(told), /traget/);
  assert.deepEqual(link.warnings, told);
  const warn = t.mock.method(console, "warn", () => {});
  await createClient({ url, key }).links.create({ traget: "shop.example" });
  assert.match(warn.mock.calls[0].arguments[0], /POST links: .*traget/);
});

test("an event that is rejected beside others is a warning", async () => {
  const told = [];
  const { events } = await newClient({ onWarning: (warning) => told.push(warning) });
  await events.create({ events: [{ type: "custom" }, { type: "conversion", revenue: "4.99" }] });
  assert.match(told.join(), /events\[1\] was rejected: revenue must be a number/);
});

test("a job that runs twice with its idempotencyKey makes one link", async () => {
  const { links } = await newClient();
  for (const idempotencyKey of ["größe 👟", "größe 👟", 17, 17]) await links.create({}, { idempotencyKey });
  assert.equal((await links.list()).data.length, 2);
});

test("listAll reads every page, in either order", async () => {
  const { links, events } = await newClient();
  const slugs = ["aa", "bb", "cc", "dd", "ee"];
  await links.createMany({ links: [...slugs.map((slug) => ({ slug, tags: ["x", "y"] })), { slug: "untagged" }] });
  const listed = await Array.fromAsync(links.listAll({ limit: 2, tag: ["x", "y"], q: undefined }));
  assert.deepEqual(listed.map((link) => link.slug).sort(), slugs);
  await events.create({ events: slugs.map((name) => ({ type: "custom", event_name: name })) });
  for (const order of ["time", "commit"]) {
    const rows = await Array.fromAsync(events.listAll({ limit: 2, order }));
    assert.deepEqual(rows.map((row) => row.event_name).sort(), slugs);
  }
});

test("files go up as they are, and come down as a Response", async () => {
  const { links, account, exports } = await newClient();
  const report = await links.import("slug,target\nspring,https://shop.example\n", { dry_run: false });
  assert.equal(report.created, 1);
  const png = await (await links.qr("spring", { format: "png", utm_source: "poster" })).bytes();
  assert.equal(new TextDecoder().decode(png.subarray(1, 4)), "PNG");
  await account.setLogo(png);
  assert.equal((await account.getLogo()).headers.get("content-type"), "image/png");
  assert.match(await (await exports.csv({ data: "clicks" })).text(), /slug/);
  await assert.rejects(links.qr("autumn"), { code: "not_found" });
});

test("an argument that would reach another route, or none, is refused before it is sent", async () => {
  const bad = { code: "invalid_argument" };
  const { links, webhooks } = await newClient({ fetch: () => assert.fail("a request was sent") });
  for (const slug of ["", "..", undefined, {}]) await assert.rejects(links.delete(slug), bad);
  await assert.rejects(webhooks.create({}, { idempotencyKey: "1" }), bad);
  await assert.rejects(links.create({}, { idempotencyKey: "" }), bad);
  await assert.rejects(links.list({}, { retries: NaN }), bad);
  for (const options of [undefined, { url }, { url, key: "" }, { url: "links.example.com", key: "dtg_1" }]) {
    assert.throws(() => createClient(options), bad);
  }
});

test("the client names the package's version, and loads with require too", async (t) => {
  const seen = await proxy(t, () => url);
  await (await newClient({ url: seen.url })).apps.list();
  const { version } = require("tapline-sdk/package.json");
  assert.equal(seen.requests[0].headers["x-tapline-sdk"], `tapline-server/${version}`);
  assert.equal(require("tapline-sdk/server").createClient, createClient);
});

test("a node's delivery is verified, and nothing else is", async (t) => {
  const { promise: arrival, resolve } = Promise.withResolvers();
  const receiver = await serve(t, ({ headers }, body, response) => {
    resolve({ headers, body });
    response.end();
  });
  const tapline = await newClient();
  const { secret } = await tapline.webhooks.create({ url: receiver, events: ["link.created"] });
  await tapline.links.create({ slug: "spring", og_title: "Café ☕" });
  const { headers, body } = await arrival;

  const event = await verifyWebhook({ body, headers, secret });
  assert.deepEqual([event.event, event.data.link.og_title], ["link.created", "Café ☕"]);
  const asFetch = { body: String(body), headers: new Headers(headers), secret: ["whsec_old", secret] };
  assert.deepEqual(await verifyWebhook(asFetch), event);

  for (const [change, code] of [
    [{ body: `${body} ` }, "invalid_signature"],
    [{ secret: "whsec_other" }, "invalid_signature"],
    [{ headers: {} }, "invalid_signature"],
    [{ headers: { "x-dectog-signature": "sha256=00" } }, "invalid_signature"],
    [{ body: event }, "invalid_argument"],
    [{ secret: undefined }, "invalid_argument"],
    [{ secret: "" }, "invalid_argument"],
  ]) {
    await assert.rejects(verifyWebhook({ body, headers, secret, ...change }), { code });
  }
});
