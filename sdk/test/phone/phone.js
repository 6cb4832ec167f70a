// A phone keeps its files from one run of the app to the next.
import { fork } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { after } from "node:test";
import { setTimeout } from "node:timers/promises";

export const DAY = 86_400_000;

const root = fs.mkdtempSync(path.join(os.tmpdir(), "phones-"));
const running = new Set();
let phones = 0;

after(async () => {
  await Promise.all([...running].map((app) => app.kill()));
  fs.rmSync(root, { recursive: true });
});

export async function eventually(probe) {
  for (const deadline = Date.now() + 40_000; Date.now() < deadline; await setTimeout(25)) {
    const result = await probe();
    if (result) return result;
  }
  throw new Error(`This never held: ${probe}`);
}

export class Phone {
  /** modules.js reads the traits, and `options` are createTapline's. */
  constructor(system, options, traits = {}) {
    this.traits = {
      os: system,
      options,
      address: `203.0.113.${++phones}`,
      androidId: randomBytes(8).toString("hex"),
      installedAt: Date.now() - 60_000,
      documents: fs.mkdtempSync(path.join(root, "documents-")),
      keychain: fs.mkdtempSync(path.join(root, "keychain-")),
      ...traits,
    };
  }

  /** Ends the last run, and starts one. The SDK starts with the first function that the app is given. */
  async launch({ options, ...traits } = {}) {
    await this.app?.kill();
    this.app = new App({ ...this.traits, ...traits, options: { ...this.traits.options, ...options } });
    return this.app;
  }

  /** Everything that the app has stored, as text. */
  stored() {
    const { documents, keychain } = this.traits;
    const entries = [documents, keychain].flatMap((dir) =>
      fs.readdirSync(dir, { recursive: true, withFileTypes: true }),
    );
    return entries
      .filter((entry) => entry.isFile())
      .map(({ parentPath, name }) => fs.readFileSync(path.join(parentPath, name), "utf8"));
  }

  async reinstall({ withBackup = false } = {}) {
    await this.app.kill();
    if (!withBackup) fs.rmSync(path.join(this.traits.documents, "tapline"), { recursive: true });
    this.traits.installedAt = Date.now();
  }

  restoreFrom(other) {
    fs.cpSync(other.traits.documents, this.traits.documents, { recursive: true });
  }
}

class App {
  calls = new Map();

  constructor(traits) {
    this.process = fork(new URL("app.js", import.meta.url), { env: { PHONE: JSON.stringify(traits) }, execArgv: [] });
    this.process.on("message", ({ id, result, error }) => {
      const { resolve, reject } = this.calls.get(id);
      return error ? reject(new Error(error)) : resolve(result);
    });
    /** Gives the signal. */
    this.ended = once(this.process, "exit").then(([code, signal]) => {
      running.delete(this);
      for (const { reject } of this.calls.values()) reject(new Error(`The app ended with ${signal ?? code}`));
      return signal;
    });
    running.add(this);
  }

  /** Runs a function in the app. It gets app.js's `app` and the arguments, and sees no other variable. */
  run(action, ...args) {
    return new Promise((resolve, reject) => {
      const id = this.calls.size;
      this.calls.set(id, { resolve, reject });
      this.process.send({ id, source: String(action), args });
    });
  }

  until(action, ...args) {
    return eventually(() => this.run(action, ...args));
  }

  set(traits) {
    return this.run(({ device }, traits) => void Object.assign(device, traits), traits);
  }

  /** The system hands the running app a URL. */
  open(url) {
    return this.run(({ system }, url) => ["onURLReceived", "url"].forEach((name) => system.emit(name, { url })), url);
  }

  /** A while after Android ended the activity and kept the process, a URL or the app's icon starts another. */
  startActivity(url) {
    return this.run(({ system, device }, url) => {
      system.emit("appState", "background");
      Object.assign(device, { launchUrl: url, clockError: (device.clockError ?? 0) + 5000 });
      if (url) system.emit("onURLReceived", { url }); // React Native announces nothing
      system.emit("appState", "active");
    }, url);
  }

  /** Flushes once, and tells what the app has seen. */
  look() {
    return this.run(async ({ tapline, links, errors, requests, seen }) => {
      const sent = await tapline.flush();
      const attribution = sent ? await tapline.getAttribution() : null;
      return { sent, attribution, links, screens: links.map((link) => link.deepLink), errors, requests, ...seen };
    });
  }

  /** Like look, once everything is sent. */
  settle() {
    return eventually(async () => {
      const look = await this.look();
      return look.sent && look;
    });
  }

  kill() {
    this.process.kill("SIGKILL");
    return this.ended;
  }
}
