import assert from "node:assert/strict";
import { describe, test } from "node:test";

import { startCluster } from "./cluster.js";
import { DAY } from "./phone/phone.js";
import { openShop } from "./phone/shop.js";

const cluster = await startCluster({ settings: ["RATE_LIMIT_DEVICE=0"] });
const names = async (shop) => (await shop.rows("events", "event_name")).map((row) => row.event_name);
const track = ({ tapline }, ...names) => names.forEach((name) => tapline.track(name));

async function registered(shop, traits) {
  const phone = shop.phone("android");
  const app = await phone.launch(traits);
  await app.settle();
  return { phone, app };
}

describe("the queue", { concurrency: 3 }, () => {
  test("sends by itself what came before the install, credited and in order", async () => {
    const shop = await openShop(cluster);
    const phone = shop.phone("android");
    await shop.tap(phone);
    const app = await phone.launch();
    await app.run(({ tapline }) => {
      tapline.screen("Welcome");
      tapline.identify(42, { email: "a@example.com" });
      tapline.identify(42, { email: "a@example.com" });
      tapline.purchase({ revenue: 4.99, currency: "EUR", transactionId: "order-17", productId: "pro" });
      tapline.signOut();
      tapline.track("größe 👟", { size: 42 });
    });
    await app.until(({ requests }) => requests.some(({ route, status }) => route === "events" && status));
    const rows = await shop.rows("events", "type, event_name, customer_id, matched_slug, metadata");
    assert.deepEqual(rows.map((row) => [row.type, row.event_name, row.customer_id, row.matched_slug]).sort(), [
      ["conversion", "purchase", "42", "spring"],
      ["custom", "größe 👟", null, "spring"],
      ["identify", null, "42", "spring"],
      ["lead", "signup", "42", "spring"],
    ]);
    assert.equal(rows.at(-1).metadata, '{"size":42}');
    assert.deepEqual(await shop.rows("app_sessions", "customer_id, screen_count"), [
      { customer_id: "42", screen_count: 1 },
    ]);
  });

  test("counts each event once after a kill in mid-send", async () => {
    const shop = await openShop(cluster);
    const { phone, app } = await registered(shop);
    await app.set({ faults: [{ route: "events", killed: true }] });
    const all = Array.from({ length: 150 }, (_, i) => `event-${i}`);
    await app.run(track, ...all);
    await assert.rejects(app.look(), /SIGKILL/);
    assert.equal((await names(shop)).length, 100, "the node took a batch that the app never heard of");
    await (await phone.launch()).settle();
    assert.deepEqual(await names(shop), all);
  });

  test("loses nothing else to a kill in mid-write", async () => {
    const shop = await openShop(cluster);
    const { phone, app } = await registered(shop, { killInWriteOf: "torn" });
    await assert.rejects(app.run(track, "whole", "torn"), /SIGKILL/);
    const second = await phone.launch({ killInWriteOf: "identified", offline: true });
    await assert.rejects(
      second.run(({ tapline }) => tapline.identify("user-1")),
      /SIGKILL/,
    );
    await (await phone.launch()).settle();
    assert.deepEqual((await names(shop)).sort(), [null, "signup", "whole"]);
    assert.equal((await shop.rows("app_installs", "id")).length, 1);
  });

  for (const days of [1, 9]) {
    test(`keeps an install, an open and events through ${days} days offline`, async () => {
      const shop = await openShop(cluster);
      const phone = shop.phone("android", { installedAt: Date.now() - days * DAY });
      await shop.tap(phone);
      const then = { offline: true, clockError: -days * DAY };
      const first = await phone.launch({ ...then, launchUrl: await shop.link("winter") });
      assert.equal((await first.look()).sent, false);
      await first.run(({ tapline }) => tapline.purchase({ revenue: 2, transactionId: "order-1" }));
      await (await phone.launch(then)).run(track, "offline");

      const { attribution, screens } = await (await phone.launch()).settle();
      assert.equal(attribution.link.slug, "spring");
      assert.ok(!screens.includes("offers/winter"), "the user has moved on");
      const events = await shop.rows("events", "event_name, matched_slug, client_timestamp");
      const age = (row) => Math.round((Date.now() - Date.parse(row.client_timestamp)) / DAY);
      assert.deepEqual(
        events.map((row) => [row.event_name, row.matched_slug, age(row)]),
        [
          ["purchase", "spring", days],
          ["offline", "spring", days],
        ],
      );
      assert.deepEqual(await shop.rows("app_opens", "slug"), [{ slug: "winter" }]);
    });
  }

  test("dates events by the server's clock", async () => {
    const shop = await openShop(cluster);
    const phone = shop.phone("ios", { clockError: -400 * DAY });
    const app = await phone.launch({ launchUrl: shop.spring });
    await app.until(({ links }) => links.length);
    await app.run(track, "late");
    await app.settle();
    const next = await phone.launch();
    await next.run(track, "in the first call of a launch");
    await next.settle();
    const events = await shop.rows("events", "client_timestamp, open_slug");
    const isNow = (time) => Math.abs(Date.now() - Date.parse(time)) < 120_000;
    assert.deepEqual(
      events.map((event) => [isNow(event.client_timestamp), event.open_slug]),
      Array(2).fill([true, "spring"]),
    );
  });

  test("takes no time from an answer that waited for a suspended app", async () => {
    const { app } = await registered(await openShop(cluster));
    await app.set({ faults: [{ route: "sdk-config", suspended: DAY }] });
    assert.equal((await app.run(({ tapline }) => tapline.diagnostics())).clockSkewMs, 0);
  });

  test("keeps events through any answer that is not a receipt, and obeys Retry-After", async () => {
    const shop = await openShop(cluster);
    const { app } = await registered(shop);
    await app.run(track, "kept");
    const revoked = { status: 401, body: '{"error":{"code":"revoked_api_key"}}' };
    const tooOld = { status: 400, body: '{"error":{"code":"sdk_too_old"}}' };
    const others = [200, 400, 403, 404, 500, 502, 503].map((status) => ({ status }));
    for (const fault of [revoked, tooOld, { status: 200, body: "{}" }, ...others]) {
      await app.set({ faults: [{ route: "events", ...fault }] });
      assert.equal((await app.look()).sent, false, JSON.stringify(fault));
    }
    const { app: limited } = await registered(shop);
    await limited.set({ faults: [{ route: "events", status: 429, headers: { "retry-after": "2" }, times: 1 }] });
    await limited.run(track, "limited");
    const [refused, taken] = (await limited.settle()).requests.filter(({ route }) => route === "events");
    assert.ok(taken.at - refused.at > 1900);
    await app.set({ faults: [] });
    await app.settle();
    assert.deepEqual(await names(shop), ["limited", "kept"]);
  });

  test("lets no faulty event hold others up, and never throws", async () => {
    const shop = await openShop(cluster);
    const { app } = await registered(shop);
    await app.set({
      faults: [
        { route: "events", containing: "poison", status: 500 },
        { route: "events", over: 900, status: 413 },
      ],
    });
    await app.run(({ tapline }) => {
      const circular = {};
      circular.self = circular;
      tapline.track("poison");
      tapline.track("circular", circular);
      tapline.track("huge", { text: "x".repeat(70_000) });
      tapline.purchase({ revenue: 1, store: "bazaar" });
      tapline.track("last");
      for (const method of ["track", "screen", "identify", "purchase", "setConsent"]) tapline[method]();
    });
    const { sent, errors } = await app.look();
    assert.deepEqual([sent, await names(shop)], [false, ["circular", "huge", "last"]]);
    assert.deepEqual(errors.slice(0, 8), [...Array(7).fill("invalid_argument"), "event_rejected"]);
    await app.set({ faults: [] });
    await app.settle();
    assert.equal((await names(shop)).at(-1), "poison");
  });

  test("when full gives up screens before a purchase, and works on a full disk", async () => {
    const shop = await openShop(cluster);
    const app = await shop.phone("android").launch({ diskFull: true });
    const { queued, dropped } = await app.run(({ tapline }) => {
      tapline.purchase({ revenue: 1 });
      for (let i = 0; i < 5009; i++) tapline.screen("Home");
      return tapline.diagnostics();
    });
    assert.ok(queued <= 5000);
    assert.equal(dropped, 10);
    await app.settle();
    assert.deepEqual(await names(shop), ["purchase"]);
  });

  test("registers again at a server that does not know the install", async () => {
    const [shop, other] = [await openShop(cluster), await openShop(cluster)];
    const { phone, app } = await registered(shop);
    const { attribution } = await app.look();
    const moved = await phone.launch({ options: other.phone("android").traits.options });
    await moved.run(track, "moved");
    const now = await moved.settle();
    assert.deepEqual(await other.rows("app_installs", "id, recovered_from"), [
      { id: now.attribution.installId, recovered_from: attribution.installId },
    ]);
    assert.deepEqual(await names(other), ["moved"]);
  });
});
