import assert from "node:assert/strict";
import { describe, test } from "node:test";

import { startCluster } from "./cluster.js";
import { DAY } from "./phone/phone.js";
import { openShop } from "./phone/shop.js";

const cluster = await startCluster();
const copying = { ios_tap_to_store: true };
const firstRun = async (phone, traits) => (await phone.launch(traits)).settle();

describe("a first launch", { concurrency: 3 }, () => {
  test("on Android follows Play's referrer, once", async () => {
    const shop = await openShop(cluster);
    const phone = shop.phone("android");
    await shop.tap(phone);
    const { links, attribution, requests, errors } = await firstRun(phone);
    assert.equal(links.length, 1);
    assert.partialDeepStrictEqual(links[0], {
      slug: "spring",
      deepLink: "offers/spring",
      deferred: true,
      metadata: { coupon: "SPRING" },
    });
    assert.partialDeepStrictEqual(attribution, {
      matched: true,
      matchSource: "referrer",
      isReinstall: false,
      isUpdate: false,
    });
    assert.deepEqual(
      requests.map(({ route }) => route),
      ["sdk-config", "app-installs", "device-ping"],
    );
    assert.deepEqual([errors, requests[1].answer.warnings ?? []], [[], []]);

    const again = await firstRun(phone);
    assert.deepEqual([again.links, again.requests, again.attribution], [[], [], attribution]);
    assert.deepEqual(await shop.rows("app_installs", "sdk_name, device_id, screen_width, screen_height, language"), [
      {
        sdk_name: "tapline-expo",
        device_id: phone.traits.androidId,
        screen_width: "1080",
        screen_height: "2400",
        language: "de-DE",
      },
    ]);
  });

  test("on iOS follows the copied link, with one prompt", async () => {
    const shop = await openShop(cluster, copying);
    const phone = shop.phone("ios");
    await shop.tap(phone, `${shop.spring}?dec_deeplink=shoes/42`);
    const { screens, attribution, pastePrompts, requests } = await firstRun(phone);
    assert.deepEqual([screens, attribution.matchSource, pastePrompts], [["shoes/42"], "clipboard", 1]);
    assert.deepEqual(requests[1].answer.warnings ?? [], []);
    assert.equal((await firstRun(phone)).pastePrompts, 0);
  });

  test("on iOS is matched by fingerprint, with no prompt where no page copies", async () => {
    const shop = await openShop(cluster);
    const phone = shop.phone("ios", { pasteboard: "https://bank.example/" });
    await shop.tap(phone);
    await cluster.settle();
    const { screens, attribution, pastePrompts } = await firstRun(phone);
    assert.deepEqual([screens, attribution.matchSource, pastePrompts], [["offers/spring"], "fingerprint", 0]);
  });

  test("prompts for no plain text, and sends nobody else's URL", async () => {
    const shop = await openShop(cluster, copying);
    assert.equal((await firstRun(shop.phone("ios", { pasteboard: "my secret" }))).pastePrompts, 0);
    const phone = shop.phone("ios", { pasteboard: "https://bank.example/secret?dtg_click=abcdefgh" });
    const { requests, attribution } = await firstRun(phone);
    assert.equal(attribution.matched, false);
    assert.doesNotMatch(JSON.stringify([requests, phone.stored()]), /secret/);
  });

  test("claims a referrer or a paste that comes after the verdict", async () => {
    const shop = await openShop(cluster, { ...copying, probabilistic_match: false });
    const late = async (os, traits, ...signal) => {
      const phone = shop.phone(os);
      await shop.tap(phone);
      const app = await phone.launch(traits);
      const organic = await app.settle();
      assert.equal(organic.attribution.matched, false);
      assert.equal(organic.requests[1].body.screen_width, undefined, "the owner allows no fingerprint");
      await app.run(({ system }, signal) => system.emit(...signal), signal);
      await app.until(({ links }) => links.length);
      const { screens, attribution } = await app.settle();
      assert.deepEqual([screens, attribution.matched], [["offers/spring"], true]);
    };
    await Promise.all([
      late("android", { held: ["referrer"] }, "referrer"),
      late("ios", { held: ["paste"] }, "paste"),
      late("ios", { appState: "background" }, "appState", "active"),
    ]);
  });

  test("asks Play again at the next launch, and leads once to the link that a fingerprint had found", async () => {
    const shop = await openShop(cluster);
    const phone = shop.phone("android");
    await shop.tap(phone);
    await cluster.settle();
    const guessed = await firstRun(phone, { referrerError: "ERR_APPLICATION_INSTALL_REFERRER" });
    assert.deepEqual([guessed.screens, guessed.attribution.matchSource], [["offers/spring"], "fingerprint"]);
    const proved = await firstRun(phone);
    assert.deepEqual([proved.screens, proved.attribution.matchSource], [[], "referrer"]);
  });

  test("with a paste button shows no prompt, and keeps the paste through a failed call and a kill", async () => {
    const shop = await openShop(cluster, { ...copying, probabilistic_match: false });
    const phone = shop.phone("ios");
    phone.traits.options.paste = "manual";
    await shop.tap(phone);
    const app = await phone.launch({ faults: [{ route: "claim", status: 503 }] });
    assert.equal((await app.settle()).pastePrompts, 0);
    assert.equal(await app.run(({ tapline }) => tapline.claimPaste("hello")), null);
    const link = await app.run(({ tapline, device }) => tapline.claimPaste(device.pasteboard));
    assert.deepEqual([link.deepLink, (await app.look()).screens], ["offers/spring", ["offers/spring"]]);
    const { attribution, screens } = await firstRun(phone);
    assert.deepEqual([attribution.matchSource, screens], ["clipboard", []]);
  });

  test("loses neither paste nor verdict to a kill, and keeps the link for a late listener", async () => {
    const shop = await openShop(cluster, copying);
    const phone = shop.phone("ios");
    await shop.tap(phone);
    await assert.rejects(firstRun(phone, { faults: [{ route: "app-installs", killed: true }] }), /SIGKILL/);
    phone.traits.pasteboard = "";
    assert.equal((await firstRun(phone, { listens: false })).attribution.matchSource, "clipboard");

    const app = await phone.launch({ listens: false });
    await app.settle();
    await app.run(({ tapline, links }) => {
      tapline.onLink(() => links.push({ deepLink: "removed" }))();
      tapline.onLink((link) => links.push(link));
    });
    assert.deepEqual((await app.look()).screens, ["offers/spring"]);
    assert.deepEqual((await firstRun(phone)).screens, []);
    assert.equal((await shop.rows("app_installs", "id")).length, 1);
  });

  test("keeps the link for no listener that comes over a week later", async () => {
    const shop = await openShop(cluster);
    const phone = shop.phone("android");
    await shop.tap(phone);
    await firstRun(phone, { listens: false });
    const { screens, attribution } = await firstRun(phone, { clockError: 8 * DAY });
    assert.deepEqual([screens, attribution.link.slug], [[], "spring"]);
  });

  test("by a link leads to that link alone, and still credits the tap", async () => {
    const shop = await openShop(cluster);
    const phone = shop.phone("android");
    await shop.tap(phone);
    const { screens, attribution } = await firstRun(phone, { launchUrl: await shop.link("winter") });
    assert.deepEqual([screens, attribution.link.slug], [["offers/winter"], "spring"]);
    assert.deepEqual(await shop.rows("app_opens", "slug, install_id"), [
      { slug: "winter", install_id: attribution.installId },
    ]);
  });

  test("of an existing user is an update, and of a late opener an install", async () => {
    const shop = await openShop(cluster, copying);
    const [now, old] = [Date.now(), Date.now() - 90 * DAY];
    const overTheAir = { ExpoUpdates: { isEnabled: true, isEmbeddedLaunch: false } };
    const cases = [
      ["android", { installedAt: old, updatedAt: now }, "update"],
      ["android", { installedAt: old, nativeModules: overTheAir }, "update"],
      ["android", { installedAt: now - 3 * DAY }, "install"],
      ["ios", { installedAt: old, updatedAt: now, pasteboard: shop.spring }, "update"],
      ["ios", { installedAt: old }, "update"],
      ["ios", { installedAt: now - 3 * DAY, updatedAt: now - 3 * DAY }, "install"],
    ];
    for (const [os, traits] of cases) assert.equal((await firstRun(shop.phone(os, traits))).pastePrompts, 0);
    await firstRun(shop.phone("ios"), { options: { existingUser: true } });
    const unsure = await shop.phone("android", { installedAt: old, updatedAt: now }).launch({ existingUserFails: true });
    await unsure.settle();
    const states = (await shop.rows("app_installs", "install_state")).map((row) => row.install_state);
    assert.deepEqual(states, [...cases.map((c) => c[2]), "update", "update"]);
  });

  for (const os of ["android", "ios"]) {
    test(`after a reinstall or a restored backup is a reinstall on ${os}`, async () => {
      const shop = await openShop(cluster);
      const [phone, next] = [shop.phone(os), shop.phone(os)];
      await firstRun(phone);
      await phone.reinstall({ withBackup: os === "android" });
      await firstRun(phone);
      next.restoreFrom(phone);
      await firstRun(next);
      await firstRun(next);
      const rows = await shop.rows("app_installs", "is_reinstall, device_id");
      const sameDevice = (row) => row.device_id === rows[0].device_id;
      assert.deepEqual(
        rows.map((row) => [row.is_reinstall, sameDevice(row)]),
        [
          [0, true],
          [1, true],
          [1, false],
        ],
      );
    });
  }
});
