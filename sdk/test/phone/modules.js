// Stand-ins for the native side of Expo and React Native. Each follows its package's source, faults included.
import { randomUUID } from "node:crypto";
import { EventEmitter } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { URL } from "node:url";

/** The phone, as phone.js describes it. A test changes it while the app runs. */
export const device = JSON.parse(process.env.PHONE);
export const system = new EventEmitter();
/** What the user would have seen. */
export const seen = { pastePrompts: 0, navigations: [] };

export function die() {
  process.kill(process.pid, "SIGKILL");
}

const on = (name) => (_, listener) => {
  system.on(name, listener);
  return { remove: () => system.off(name, listener) };
};
const released = (name) => device.held?.includes(name) && new Promise((resolve) => system.once(name, resolve));
const only =
  (os, call) =>
  (...args) => {
    if (device.os !== os) throw new Error(`This is not available on ${device.os}`);
    return call(...args);
  };
const ios = device.os === "ios";

class Path {
  constructor(...parts) {
    if (device.os === "web") throw new Error("expo-file-system is not supported on web");
    this.uri = path.join(...parts.map((part) => part.uri ?? part));
    this.name = path.basename(this.uri);
  }
  get exists() {
    return fs.existsSync(this.uri);
  }
}

class Directory extends Path {
  create({ intermediates }) {
    if (this.exists) throw new Error("The directory exists");
    fs.mkdirSync(this.uri, { recursive: intermediates });
  }
  list() {
    return fs
      .readdirSync(this.uri)
      .reverse()
      .map((name) => new File(this, name)); // it promises no order
  }
}

class File extends Path {
  textSync() {
    if (device.locked) throw new Error("The file is protected");
    return fs.readFileSync(this.uri, "utf8");
  }
  writeSync(text) {
    if (device.locked) throw new Error("The file is protected");
    if (device.diskFull) throw new Error("No space left on device");
    const torn = device.killInWriteOf && text.includes(device.killInWriteOf);
    fs.writeFileSync(this.uri, torn ? text.slice(0, text.length / 2) : text);
    if (torn) die();
  }
  delete() {
    fs.unlinkSync(this.uri);
  }
}

const keychain = (key) => path.join(device.keychain, key);
const nativeModules = { ExpoLinking: { addListener: on("onURLReceived") } };

export const modules = {
  "react-native": {
    Platform: { OS: device.os },
    Dimensions: {
      get: () => (ios ? { width: 393, height: 852, scale: 3 } : { width: 411.43, height: 914.29, scale: 2.625 }),
    },
    Linking: { getInitialURL: async () => device.launchUrl ?? null, addEventListener: on("url") },
    AppState: {
      get currentState() {
        return device.appState ?? "active";
      },
      addEventListener: on("appState"),
    },
  },
  expo: {
    uuid: { v4: randomUUID },
    isRunningInExpoGo: () => Boolean(device.expoGo),
    requireOptionalNativeModule: (name) => ({ ...nativeModules, ...device.nativeModules })[name] ?? null,
  },
  "expo/fetch": { fetch: (...args) => globalThis.expoFetch(...args) },
  "expo-application": {
    applicationId: "com.acme.shop",
    nativeApplicationVersion: "2.0.0",
    nativeBuildVersion: "20",
    getAndroidId: only("android", () => device.androidId),
    getInstallationTimeAsync: async () => new Date(device.installedAt),
    getLastUpdateTimeAsync: only("android", async () => new Date(device.updatedAt ?? device.installedAt)),
    getInstallReferrerAsync: only("android", async () => {
      await released("referrer");
      if (device.referrerError) throw Object.assign(new Error("Play failed"), { code: device.referrerError });
      return device.referrer ?? "utm_source=google-play&utm_medium=organic";
    }),
  },
  "expo-device": {
    modelId: ios ? "iPhone16,1" : null,
    modelName: ios ? "iPhone 15 Pro" : "Pixel 8",
    manufacturer: ios ? "Apple" : "Google",
    osVersion: ios ? "18.1" : "15",
    osBuildId: ios ? "22B83" : "AP4A.250105.002",
    supportedCpuArchitectures: ["arm64-v8a"],
    deviceType: 1,
    isDevice: true,
  },
  "expo-localization": { getLocales: () => [{ languageTag: "de-DE" }] },
  "expo-clipboard": {
    hasUrlAsync: only("ios", async () => URL.canParse(device.pasteboard)),
    async getStringAsync() {
      seen.pastePrompts++;
      await released("paste");
      return device.refusesPaste ? "" : (device.pasteboard ?? "");
    },
  },
  "expo-secure-store": {
    AFTER_FIRST_UNLOCK_THIS_DEVICE_ONLY: 1,
    getItemAsync: async (key) => (fs.existsSync(keychain(key)) ? fs.readFileSync(keychain(key), "utf8") : null),
    async setItemAsync(key, value, { keychainAccessible }) {
      if (keychainAccessible !== 1) throw new Error("A backup would carry this item to another phone");
      fs.writeFileSync(keychain(key), value);
    },
    deleteItemAsync: async (key) => fs.rmSync(keychain(key), { force: true }),
  },
  "expo-file-system": {
    File,
    Directory,
    Paths: {
      document: { uri: device.documents },
      bundle: { parentDirectory: { info: () => ({ creationTime: device.updatedAt }) } },
    },
  },
  "expo-router": {
    router: {
      navigate(href) {
        if (!device.rendered)
          throw new Error("The imperative router is unavailable before the first render has finished.");
        seen.navigations.push(href);
      },
    },
  },
};
