import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, test } from "node:test";

import { startCluster } from "./cluster.js";
import { openShop } from "./phone/shop.js";

const cluster = await startCluster();
const setConsent = ({ tapline }, consent) => tapline.setConsent(consent);
const diagnose = ({ tapline }) => tapline.diagnostics();
const use = ({ tapline }) => {
  tapline.identify("anna");
  tapline.track("level_up");
};

async function counts(shop) {
  const tables = ["app_installs", "app_opens", "events"];
  return Promise.all(tables.map(async (table) => (await shop.rows(table, "1")).length));
}

function assertOnlyLookUps(requests) {
  for (const { route, body } of requests) {
    assert.ok(route === "open" && body.record === false && !body.device_id, `${route} ${JSON.stringify(body)}`);
  }
}

describe("consent", { concurrency: 3 }, () => {
  test("that is pending holds everything over a restart, and links still lead on", async () => {
    const shop = await openShop(cluster, { ios_tap_to_store: true });
    const phone = shop.phone("ios", { pasteboard: shop.spring });
    phone.traits.options.consent = "pending";
    const app = await phone.launch({ launchUrl: shop.spring });
    await app.run(use);
    const { screens, requests, pastePrompts } = await app.look();
    assertOnlyLookUps(requests);
    assert.deepEqual([screens, pastePrompts, await counts(shop)], [["offers/spring"], 0, [0, 0, 0]]);

    await (await phone.launch()).run(setConsent, "granted");
    assert.deepEqual((await (await phone.launch()).settle()).screens, []);
    assert.deepEqual(await counts(shop), [1, 1, 3]);
  });

  test("that is denied stores and reports nothing, and links still lead on", async () => {
    const shop = await openShop(cluster);
    const phone = shop.phone("android");
    await shop.tap(phone);
    const app = await phone.launch({ options: { consent: "pending" } });
    await app.run(use);
    await app.run(setConsent, "denied");
    await app.until(({ links }) => links.length);
    await app.run(use);
    await app.open(await shop.link("winter"));
    const { screens, requests } = await app.look();
    assertOnlyLookUps(requests);
    assert.deepEqual(screens, ["offers/spring", "offers/winter"]);
    for (const file of phone.stored()) {
      assert.deepEqual(JSON.parse(file).saved, { consent: "denied", existingUser: false, routed: true });
    }
    const next = await (await phone.launch()).look();
    assert.deepEqual([next.requests, next.links, await counts(shop)], [[], [], [0, 0, 0]]);
  });

  test("that is withdrawn forgets the device, and given again is no new install", async () => {
    const shop = await openShop(cluster);
    const phone = shop.phone("ios");
    const app = await phone.launch();
    await app.settle();
    const { deviceId, installId } = await app.run(diagnose);
    await app.run(({ tapline }) => {
      tapline.identify("anna");
      tapline.flush();
      tapline.setConsent("denied");
    });
    await app.look();
    assert.doesNotMatch(phone.stored().join(), new RegExp(`anna|${deviceId}|${installId}`));
    await app.run(setConsent, "granted");
    assert.deepEqual([(await app.settle()).attribution.isReinstall, await counts(shop)], [true, [2, 0, 0]]);
  });

  test("to share reaches the server before the install, and a withdrawal ends it", async () => {
    const shop = await openShop(cluster);
    const app = await shop.phone("android").launch({ options: { consent: "pending" } });
    await app.run(({ tapline }) => {
      tapline.setSharing({ ads: true });
      tapline.setConsent("granted");
    });
    const routes = (await app.settle()).requests.map(({ route }) => route);
    assert.ok(routes.includes("consent") && routes.indexOf("consent") < routes.indexOf("app-installs"), routes.join());
    assert.deepEqual(await shop.rows("consents", "ads, analytics"), [{ ads: 1, analytics: null }]);
    await app.run(setConsent, "denied");
    while ((await shop.rows("consents", "ads"))[0].ads) await app.look();
    assert.deepEqual(await shop.rows("consents", "ads, analytics"), [{ ads: 0, analytics: 0 }]);
  });

  test("is not assumed while the files that may hold a denial are locked", async () => {
    const phone = (await openShop(cluster)).phone("ios");
    await (await phone.launch()).run(setConsent, "denied");
    assert.deepEqual((await (await phone.launch({ locked: true })).look()).requests, []);
  });

  test("is read, and can be withdrawn for good, once the user has unlocked them", async () => {
    const shop = await openShop(cluster);
    const phone = shop.phone("ios");
    await (await phone.launch()).settle();
    const app = await phone.launch({ locked: true, appState: "background" });
    await app.run(use);
    await app.set({ locked: false, appState: "active" });
    await app.run(({ system }) => system.emit("appState", "active"));
    assert.deepEqual([(await app.look()).sent, await counts(shop)], [true, [1, 0, 3]]);
    await app.run(setConsent, "denied");
    assert.equal((await (await phone.launch()).run(diagnose)).consent, "denied");
  });
});

describe("the client", { concurrency: 3 }, () => {
  test("is one after a Fast Refresh, and outlives a listener that throws", async () => {
    const shop = await openShop(cluster);
    const app = await shop.phone("android").launch({ listens: false });
    const same = await app.run(({ createTapline, options, tapline, links }) => {
      tapline.onLink(() => Promise.reject(new Error("The app has a fault")));
      tapline.onLink((link) => links.push(link));
      return createTapline({ ...options }) === tapline;
    });
    await app.open(shop.spring);
    const { screens, errors } = await app.settle();
    assert.deepEqual([same, screens, errors, await counts(shop)], [true, ["offers/spring"], ["listener"], [1, 1, 0]]);
  });

  test("says what is wrong with its set-up", async () => {
    const shop = await openShop(cluster);
    const healthy = await (await shop.phone("android").launch()).run(diagnose);
    const { version } = JSON.parse(readFileSync(new URL(import.meta.resolve("tapline-sdk/package.json"))));
    assert.partialDeepStrictEqual(healthy, {
      ok: true,
      sdk: `tapline-expo/${version}`,
      account: shop.username,
      reachable: true,
    });
    assert.ok(healthy.installId);

    const misnamed = await openShop(cluster, { android_package: "com.acme.other" });
    const cases = [
      [shop, { options: { key: `dtg_pub_${"0".repeat(32)}` } }, /key was refused/],
      [shop, { options: { url: "links.example" } }, /url must be/],
      [shop, { offline: true }, /cannot be reached/],
      [shop, { expoGo: true }, /Expo Go/],
      [misnamed, {}, /No app in Tapline has the id com.acme.shop/],
    ];
    for (const [owner, traits, problem] of cases) {
      const { ok, problems } = await (await owner.phone("android").launch(traits)).run(diagnose);
      assert.deepEqual([ok, problems.length], [false, 1]);
      assert.match(problems[0], problem);
    }
  });

  test("does nothing on the web", async () => {
    const app = await (await openShop(cluster)).phone("web").launch();
    await app.run(use);
    const path = await app.run((app) => app.createRedirectSystemPath(app.tapline)({ path: "/cart", initial: true }));
    const { requests, errors } = await app.look();
    assert.deepEqual([path, requests, errors], ["/cart", [], []]);
  });
});
