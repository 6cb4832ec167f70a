import assert from "node:assert/strict";
import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { test } from "node:test";

const require = createRequire(import.meta.url);
const { getConfig } = require("@expo/config");
const { AndroidConfig, IOSConfig, compileModsAsync, withPlugins } = require("@expo/config-plugins");

const DOMAINS = "com.apple.developer.associated-domains";
const MANIFEST = `<manifest xmlns:android="http://schemas.android.com/apk/res/android">
  <application android:name=".MainApplication">
    <activity android:name=".MainActivity" android:launchMode="singleTask">
      <intent-filter>
        <action android:name="android.intent.action.MAIN"/>
        <category android:name="android.intent.category.LAUNCHER"/>
      </intent-filter>
    </activity>
  </application>
</manifest>`;

let apps = 0;

/** An app below the project, so that Expo finds the installed package. */
function newApp(expo) {
  const root = join(process.cwd(), "apps", String(++apps));
  mkdirSync(join(root, "android/app/src/main"), { recursive: true });
  cpSync("package.json", join(root, "package.json"));
  writeFileSync(join(root, "app.json"), JSON.stringify({ expo: { name: "Shop", slug: "shop", ...expo } }));
  writeFileSync(join(root, "android/app/src/main/AndroidManifest.xml"), MANIFEST);
  return root;
}

const configOf = (root) => getConfig(root, { isModdedConfig: true }).exp;
const appWith = (options, expo) => newApp({ ...expo, plugins: [["tapline-sdk", options]] });

/** Writes the manifest as `expo prebuild` does, and returns its filters for the web. */
async function prebuildAndroid(root) {
  const config = withPlugins(configOf(root), [
    AndroidConfig.IntentFilters.withAndroidIntentFilters,
    AndroidConfig.Scheme.withScheme,
  ]);
  await compileModsAsync(config, { projectRoot: root, platforms: ["android"] });
  const manifest = await AndroidConfig.Manifest.readAndroidManifestAsync(manifestPath(root));
  const filters = AndroidConfig.Manifest.getMainActivityOrThrow(manifest)["intent-filter"];
  return filters.filter((filter) => filter.data?.[0].$["android:host"]);
}

const manifestPath = (root) => join(root, "android/app/src/main/AndroidManifest.xml");

async function entitledDomains(root) {
  const config = withPlugins(configOf(root), [IOSConfig.Entitlements.withAssociatedDomains]);
  const compiled = await compileModsAsync(config, { projectRoot: root, platforms: ["ios"], introspect: true });
  return compiled.ios.entitlements[DOMAINS];
}

const names = (elements) => elements.map((element) => element.$["android:name"]);

test("a subdomain, a custom domain and a path each get a verified filter and an associated domain", async () => {
  const root = appWith({
    links: ["https://acme.links.example.com", "Go.Acme.example/", "https://links.example.com/r/acme"],
  });
  assert.deepEqual(await entitledDomains(root), [
    "applinks:acme.links.example.com",
    "applinks:go.acme.example",
    "applinks:links.example.com",
  ]);
  const filters = await prebuildAndroid(root);
  assert.deepEqual(
    filters.map((filter) => filter.data.map((data) => Object.values(data.$).join(" "))),
    [["https acme.links.example.com /"], ["https go.acme.example /"], ["https links.example.com /r/acme/"]],
  );
  for (const filter of filters) {
    assert.equal(filter.$["android:autoVerify"], "true");
    assert.deepEqual(names(filter.action), ["android.intent.action.VIEW"]);
    assert.deepEqual(names(filter.category), ["android.intent.category.BROWSABLE", "android.intent.category.DEFAULT"]);
  }
});

test("the app keeps its own domains, filters and schemes", async () => {
  const root = appWith(
    { links: "https://go.acme.example", scheme: "acme" },
    {
      scheme: "shop",
      ios: { associatedDomains: ["applinks:acme.example"], entitlements: { [DOMAINS]: ["webcredentials:acme.example"] } },
      android: { intentFilters: [{ action: "VIEW", data: [{ scheme: "https", host: "acme.example" }] }] },
    },
  );
  assert.deepEqual(await entitledDomains(root), [
    "applinks:acme.example",
    "webcredentials:acme.example",
    "applinks:go.acme.example",
  ]);
  const hosts = (await prebuildAndroid(root)).map((filter) => filter.data[0].$["android:host"]);
  assert.deepEqual(hosts, ["acme.example", "go.acme.example"]);
  assert.match(readFileSync(manifestPath(root), "utf8"), /android:scheme="shop"[^]*android:scheme="acme"/);
});

test("neither a second entry nor a second prebuild adds anything", async () => {
  const entry = ["tapline-sdk", { links: ["https://l.example/r/acme", "https://l.example/r/t-acme/"], scheme: "acme" }];
  const root = newApp({ plugins: [entry, entry] });
  assert.deepEqual(await entitledDomains(root), ["applinks:l.example"]);
  assert.equal(configOf(root).scheme, "acme");
  assert.equal((await prebuildAndroid(root)).length, 2);
  const first = readFileSync(manifestPath(root), "utf8");
  await prebuildAndroid(root);
  assert.equal(readFileSync(manifestPath(root), "utf8"), first);
});

test("an address that no phone can verify is left out, with a warning", (t) => {
  const warn = t.mock.method(console, "warn", () => {});
  const links = ["http://localhost:8787/r/acme", "https://acme.localhost", "https://10.0.2.2", "https://l.example:8443"];
  const config = configOf(appWith({ links }));
  assert.equal(config.ios?.associatedDomains, undefined);
  assert.equal(config.android?.intentFilters, undefined);
  assert.equal(warn.mock.callCount(), links.length);
});

test("a bad option is named", () => {
  for (const [options, message] of [
    [undefined, /needs an object of options/],
    [{}, /"links" must say/],
    [{ links: [] }, /"links" must say/],
    [{ link: "https://l.example" }, /no option "link"/],
    [{ links: [7] }, /7 in "links" is not a URL/],
    [{ links: "acme://open" }, /not an https URL/],
    [{ links: "two words" }, /not an https URL/],
    [{ links: "https://*.l.example" }, /no user, wildcard/],
    [{ links: "https://l.example/r" }, /must end with its host/],
    [{ links: "https://l.example/r/acme/spring" }, /must end with its host/],
    [{ links: "https://l.example", scheme: "acme://" }, /"scheme" must be/],
    [{ links: "https://l.example", scheme: "https" }, /"scheme" must be/],
  ]) {
    assert.throws(() => configOf(appWith(options)), message);
  }
});
