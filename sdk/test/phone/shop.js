// An account with an app and the link "spring", and phones that have the app.
import assert from "node:assert/strict";

import { Phone } from "./phone.js";

const BROWSERS = {
  android: "Mozilla/5.0 (Android 15; Mobile; rv:133.0) Gecko/133.0 Firefox/133.0",
  ios: "Mozilla/5.0 (iPhone; CPU iPhone OS 18_1 like Mac OS X) AppleWebKit/605.1.15 Version/18.1 Mobile/15E148 Safari/604.1",
};

export async function openShop(cluster, appSettings = {}) {
  const { username, api_key, sdk_key } = await cluster.account();
  const url = cluster.url.replace("127.0.0.1", "localhost"); // the name that a node has for itself

  async function api(method, route, body) {
    const headers = { authorization: `Bearer ${api_key}`, "content-type": "application/json" };
    const response = await fetch(`${cluster.url}/api/v1/${route}`, { method, headers, body: JSON.stringify(body) });
    const answer = await response.json();
    assert.ok(response.ok, JSON.stringify(answer));
    return answer;
  }

  /** Returns the link's URL. */
  async function link(slug, settings) {
    const paths = { ios_deep_link_path: `offers/${slug}`, android_deep_link_path: `offers/${slug}` };
    await api("POST", "links", { slug, ...paths, ...settings });
    return `${url}/r/${username}/${slug}`;
  }

  await api("POST", "apps", {
    name: "Shop",
    ios_bundle_id: "com.acme.shop",
    android_package: "com.acme.shop",
    ios_store_url: "https://apps.apple.com/app/id123456789",
    android_store_url: "https://play.google.com/store/apps/details?id=com.acme.shop",
    ...appSettings,
  });
  const spring = await link("spring", { metadata: { coupon: "SPRING" } });

  return {
    url,
    username,
    api,
    link,
    spring,
    phone: (os, traits) => new Phone(os, { url, key: sdk_key }, traits),

    /** Taps in the phone's browser. Play then has the referrer, or the pasteboard what the page's button copies. */
    async tap({ traits }, tapped = spring) {
      const headers = {
        "user-agent": BROWSERS[traits.os],
        "accept-language": "de-DE",
        "x-forwarded-for": traits.address,
      };
      const response = await fetch(url + tapped.replace(/^https?:\/\/[^/]+/, ""), { headers, redirect: "manual" });
      const store = response.headers.get("location");
      if (store) traits.referrer = new URL(store).searchParams.get("referrer");
      else traits.pasteboard = /data-copy="([^"]+)"/.exec(await response.text())[1].replaceAll("&amp;", "&");
    },

    /** The account's rows of a table, oldest first. */
    rows: (table, columns) =>
      cluster.sql(
        `SELECT ${columns} FROM ${table} WHERE user_id = (SELECT id FROM users WHERE username = '${username}') ORDER BY rowid`,
      ),
  };
}
