import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { describe, test } from "node:test";

import { startCluster } from "./cluster.js";
import { openShop } from "./phone/shop.js";

const cluster = await startCluster({ settings: ["ROOT_DOMAIN=links.example"] });
const handle = ({ tapline }, url) => tapline.handleUrl(url);
const count = async (shop, table) => (await shop.rows(table, "1")).length;

async function running(shop, traits) {
  const app = await shop.phone("ios").launch(traits);
  await app.settle();
  return app;
}

describe("a link", { concurrency: 3 }, () => {
  test("opens the app in each of its forms, under its rules, and earns what follows", async () => {
    const shop = await openShop(cluster);
    const routing_rules = [{ languages: ["de"], metadata: { coupon: "DE" } }];
    const ruled = await shop.link("ruled", { routing_rules, forward_query: true, forward_path: true });
    const app = await running(shop);
    const urls = [
      `https://${shop.username}.links.example/spring`,
      `acme://offers/spring?dtg_l=${shop.username}/spring`,
      `${shop.url}/?user=${shop.username}/spring&dec_deeplink=cart`,
      `${ruled}/shoes/42?size=9#private`,
    ];
    for (const url of urls) await app.run(handle, url);
    await app.run(({ tapline }) => tapline.track("seen"));
    const { screens, links, requests } = await app.settle();
    assert.deepEqual(screens, ["offers/spring", "offers/spring", "cart", "shoes/42"]);
    assert.deepEqual([links[3].metadata, links[3].params, links[3].deferred], [{ coupon: "DE" }, { size: "9" }, false]);
    assert.doesNotMatch(JSON.stringify(requests), /private/);
    assert.deepEqual([await count(shop, "app_opens"), await count(shop, "clicks")], [4, 4]);
    assert.deepEqual(await shop.rows("events", "open_slug"), [{ open_slug: "ruled" }]);
  });

  test("brings its own parameters, and may be one of Firebase's long ones", async () => {
    const shop = await openShop(cluster);
    await shop.api("PUT", "account", { allowed_redirect_hosts: ["shop.example"] });
    const app = await running(shop);
    const long = (fruit) => `/?link=${encodeURIComponent(`https://shop.example/${fruit}`)}`;
    const own = `https://${shop.username}.links.example`;
    const urls = [`${shop.spring}?size=9`, own + long("pears"), `${shop.url}/r/${shop.username}${long("figs")}`];
    for (const url of [...urls, shop.url + long("plums")]) await app.run(handle, url);
    const { screens, links, requests } = await app.settle();
    assert.deepEqual([screens, links[0].params], [["offers/spring", "pears", "figs"], { size: "9" }]);
    assert.doesNotMatch(JSON.stringify(requests), /plums/);
  });

  test("counts once if it comes twice at once or its answer is lost, and again if it is tapped again", async () => {
    const shop = await openShop(cluster);
    const app = await running(shop);
    await app.set({ faults: [{ route: "open", lost: true, times: 1 }] });
    await app.run(({ system }, url) => [1, 2].map(() => system.emit("url", { url })), shop.spring);
    assert.deepEqual([(await app.settle()).screens, await count(shop, "app_opens")], [["offers/spring"], 1]);
    await app.set({ clockError: 5000 });
    await app.open(shop.spring);
    assert.deepEqual([(await app.settle()).screens.length, await count(shop, "app_opens")], [2, 2]);
  });

  test("that starts another activity in Android's process is followed once", async () => {
    const shop = await openShop(cluster);
    const winter = await shop.link("winter");
    const follow = async (traits, ...urls) => {
      const app = await shop.phone("android").launch({ launchUrl: shop.spring, ...traits });
      await app.settle();
      for (const url of urls) await app.startActivity(url).then(() => app.settle());
      await app.set({ clockError: 50_000 });
      await app.run(({ system }) => ["background", "active"].map((status) => system.emit("appState", status)));
      return (await app.settle()).links.map((link) => link.slug);
    };
    assert.deepEqual(await follow({}, winter, winter, null), ["spring", "winter", "winter"]);
    const withoutExpoLinking = { nativeModules: { ExpoLinking: null } };
    assert.deepEqual(await follow(withoutExpoLinking, winter, shop.spring), ["spring", "winter", "spring"]);
    assert.equal(await count(shop, "app_opens"), 6);
  });

  test("that launched the app leads on, and is not counted again, after EAS Update reloads it", async () => {
    const shop = await openShop(cluster);
    const phone = shop.phone("ios", { launchUrl: shop.spring });
    await (await phone.launch()).settle();
    const app = await phone.launch({ nativeModules: { ExpoUpdates: { initialContext: { restartCount: 1 } } } });
    assert.deepEqual([(await app.settle()).screens, await count(shop, "app_opens")], [["offers/spring"], 1]);
  });

  test("is the only kind of URL that is sent or kept", async () => {
    const shop = await openShop(cluster);
    const phone = shop.phone("ios");
    const app = await phone.launch();
    const urls = [
      "https://bank.example/secret",
      `https://${shop.username}.links.example.bank.example/secret`,
      `${shop.url}/dashboard/secret`,
      "acme://reset?token=secret",
      `${shop.spring}#access_token=secret`,
      `${shop.spring}?dec_deeplink=login%3Fid_token%3Dsecret`,
      "secret",
    ];
    for (const url of urls) assert.equal(await app.run(handle, url), null, url);
    const { links, requests } = await app.settle();
    assert.deepEqual(links, []);
    assert.doesNotMatch(JSON.stringify([requests, phone.stored()]), /secret/);
  });

  test("that is paused or unknown leads nowhere, and takes no credit from the last one", async () => {
    const shop = await openShop(cluster);
    const app = await running(shop, { launchUrl: shop.spring });
    for (const url of [await shop.link("paused", { disabled: true }), `${shop.spring}-not`]) await app.run(handle, url);
    await app.run(({ tapline }) => tapline.track("seen"));
    const { screens, errors } = await app.settle();
    assert.deepEqual([screens, errors], [["offers/spring"], ["link_paused", "not_found"]]);
    assert.deepEqual(await shop.rows("events", "open_slug"), [{ open_slug: "spring" }]);
  });

  test("opened offline leads on at once if it names its screen, and else when the network returns", async () => {
    const shop = await openShop(cluster);
    const app = await running(shop);
    await app.set({ offline: true });
    assert.partialDeepStrictEqual(await app.run(handle, `${shop.spring}?dec_deeplink=cart`), {
      deepLink: "cart",
      offline: true,
    });
    assert.equal(await app.run(handle, shop.spring), null);
    await app.set({ offline: false });
    await app.until(({ links }) => links.length === 2);
    assert.deepEqual([(await app.settle()).screens, await count(shop, "app_opens")], [["cart", "offers/spring"], 2]);
  });

  test("on a host that an offline first launch cannot know is followed at the next launch", async () => {
    const shop = await openShop(cluster);
    const phone = shop.phone("android");
    await (await phone.launch({ offline: true, launchUrl: `https://${shop.username}.links.example/spring` })).look();
    const { screens } = await (await phone.launch()).settle();
    assert.deepEqual([screens, await count(shop, "app_opens")], [["offers/spring"], 1]);
  });

  test("wrapped by a mail service is one tap, and nothing beyond the service is fetched", async (t) => {
    const shop = await openShop(cluster);
    const redirects = { "/a": "/b", "/b": `${shop.spring}?utm_source=mail`, "/site": "https://shop.example/help" };
    const asked = [];
    const mail = createServer(({ url }, response) => {
      asked.push(url);
      if (redirects[url]) response.writeHead(302, { location: redirects[url] }).end();
      else response.end(`<meta http-equiv="refresh" content="0; url=${shop.spring}?a=1&amp;dec_deeplink=cart">`);
    });
    await once(mail.listen(0, "127.0.0.1"), "listening");
    t.after(() => mail.close());
    const wrapper = `http://127.0.0.1:${mail.address().port}`;
    const app = await running(shop, { options: { wrapperHosts: ["127.0.0.1"] }, launchUrl: `${wrapper}/a` });
    assert.deepEqual(await shop.rows("clicks", "source, utm_source"), [{ source: "mobile_app", utm_source: "mail" }]);
    await app.run(handle, `${wrapper}/page`);
    const site = await app.run((app, path) => app.createRedirectSystemPath(app.tapline)({ path }), `${wrapper}/site`);
    const { screens, requests } = await app.settle();
    assert.deepEqual(
      [screens, site, asked],
      [["offers/spring", "cart"], redirects["/site"], ["/a", "/b", "/page", "/site"]],
    );
    assert.ok(requests.every(({ url }) => url.startsWith(wrapper) || url.includes("/api/v1/")));
  });

  test("shared with the default key brings a friend to its screen, and a referral credits the sharer", async () => {
    const shop = await openShop(cluster);
    const app = await running(shop);
    const share = ({ tapline }, deepLink) => tapline.shareLink({ deepLink, params: { from: "A & B" } });
    const shared = await app.run(share, "/product/42?size=9");
    assert.equal(await app.run(share, "javascript:alert(1)"), null);
    assert.equal(await app.run(({ tapline }) => tapline.referralLink()), null);
    const referral = await app.run(
      ({ tapline }) => (tapline.identify("anna"), tapline.referralLink({ deepLink: "welcome" })),
    );
    await app.set({ offline: true });
    assert.equal(await app.run(share, "product/42?size=9"), shared);

    const [friend, invited] = [shop.phone("android"), shop.phone("android")];
    await shop.tap(friend, `/r/${shop.username}${shared.split(".example")[1]}`);
    const [link] = (await (await friend.launch()).settle()).links;
    assert.deepEqual([link.deepLink, link.params, link.campaign], ["product/42?size=9", { from: "A & B" }, "share"]);
    await shop.tap(invited, `/r/${shop.username}${referral.split(".example")[1]}`);
    const second = await invited.launch();
    await second.run(({ tapline }) => tapline.identify("ben"));
    assert.partialDeepStrictEqual((await second.settle()).links, [{ deepLink: "welcome", referrerCustomerId: "anna" }]);
    assert.deepEqual(await shop.rows("referrals", "referrer_customer_id"), [{ referrer_customer_id: "anna" }]);
  });
});

describe("Expo Router", { concurrency: 3 }, () => {
  const redirect = (app, path, initial) =>
    (app.redirect ??= app.createRedirectSystemPath(app.tapline))({ path, initial });

  test("gets each link's screen once, and other URLs as they are", async () => {
    const shop = await openShop(cluster);
    const phone = shop.phone("android");
    await shop.tap(phone);
    const [winter, paused] = [await shop.link("winter"), await shop.link("paused", { disabled: true })];
    const app = await phone.launch({ launchUrl: winter });
    await app.settle();
    await app.set({ clockError: 5000, rendered: true }); // a slow bundle asks late
    assert.equal(await app.run(redirect, winter, true), "/offers/winter");
    assert.equal(await app.run(redirect, shop.spring, false), "/offers/spring");
    assert.equal(await app.run(redirect, "acme://settings", false), "acme://settings");
    assert.equal(await app.run(redirect, paused, false), null);
    assert.deepEqual([(await app.settle()).navigations, await count(shop, "app_opens")], [[], 2]);
    await app.set({ offline: true });
    assert.equal(await app.run(redirect, `${winter}?dec_deeplink=//other.example`, false), "/other.example");
  });

  test("is led to a deferred link once it has rendered, unless the app was started for another screen", async () => {
    const shop = await openShop(cluster);
    for (const [launchUrl, expected] of [
      [undefined, ["/offers/spring"]],
      ["acme://reset-password", []],
    ]) {
      const phone = shop.phone("android");
      await shop.tap(phone);
      const app = await phone.launch({ launchUrl });
      assert.equal(await app.run(redirect, launchUrl ?? "acme:///", true), launchUrl ?? "acme:///");
      assert.deepEqual((await app.settle()).screens, ["offers/spring"]);
      await app.set({ rendered: true });
      await app.run(redirect, "acme://settings", false);
      assert.deepEqual((await app.look()).navigations, expected);
    }
  });
});

describe("React Navigation", { concurrency: 3 }, () => {
  const mount = (app) => {
    const navigationRef = { isReady: () => Boolean(app.device.rendered) };
    app.linking ??= app.createLinking(app.tapline, { prefixes: ["acme://"], navigationRef });
    const initial = app.linking.getInitialURL();
    app.unmount = app.linking.subscribe((url) => app.seen.navigations.push(url));
    return initial;
  };

  test("starts at a deferred link, and then hears each link once", async () => {
    const shop = await openShop(cluster);
    const phone = shop.phone("android");
    await shop.tap(phone);
    const app = await phone.launch();
    const initial = await app.run(mount);
    await app.set({ rendered: true });
    const heard = async () => [initial, ...(await app.look()).navigations].filter(Boolean);
    await app.settle();
    for (const url of ["acme://settings", await shop.link("winter")]) await app.open(url);
    await app.until(({ seen }) => seen.navigations.includes("tapline://offers/winter"));
    assert.deepEqual((await heard()).sort(), ["acme://settings", "tapline://offers/spring", "tapline://offers/winter"]);
    assert.deepEqual(await app.run(({ linking }) => linking.prefixes), ["acme://", "tapline://"]);
  });

  test("starts at the link that launched the app, and does not return to it", async () => {
    const shop = await openShop(cluster);
    const app = await shop.phone("ios").launch({ launchUrl: shop.spring, rendered: true });
    const initial = await app.run(mount);
    const { navigations } = await app.settle();
    assert.deepEqual([initial, ...navigations].filter(Boolean), ["tapline://offers/spring"]);
    assert.equal(await app.run(({ linking }) => linking.getInitialURL()), null);
  });

  test("starts at the URL of each new activity", async () => {
    const shop = await openShop(cluster);
    const app = await shop.phone("android").launch();
    await app.settle();
    const starts = [await app.run(mount)];
    for (const url of [shop.spring, shop.spring, "acme://settings"]) {
      await app.run(({ unmount }) => unmount());
      await app.startActivity(url);
      await app.settle();
      starts.push(await app.run(mount));
    }
    assert.deepEqual(starts, [null, "tapline://offers/spring", "tapline://offers/spring", "acme://settings"]);
    assert.equal(await count(shop, "app_opens"), 2);
  });
});
