import { AppState } from "react-native";

import { backoff } from "../shared/http.js";
import { Batches } from "./batches.js";
import { versions } from "./device.js";
import { TaplineError, asTaplineError, isOutage, isRefusal } from "./errors.js";
import { Install } from "./install.js";
import { SECOND } from "./time.js";

/**
 * Makes every call that names the device, in rounds, until nothing is left. It lives only while consent is granted:
 * once stopped, it sends and saves nothing more, whatever was under way.
 */
export class Reporter {
  stopped = false;
  identified = false;
  failures = 0;
  /** The server has asked for a pause, which not even a flush cuts short. */
  toldToWait = false;
  /** @type {Promise<void> | undefined} */
  running;
  again = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  timer;
  /** @type {Set<import("./queue.js").Entry>} */
  opensInFlight = new Set();

  /** @param {import("./core.js").Core} core */
  constructor(core) {
    this.core = core;
    this.install = new Install(this);
    this.batches = new Batches(this);
  }

  get registered() {
    return this.identified && Boolean(this.core.state.saved.attribution);
  }

  sender() {
    const { deviceId, attribution } = this.core.state.saved;
    return { device_id: deviceId, install_id: attribution?.installId };
  }

  check() {
    if (this.stopped) throw new TaplineError("stopped", "Reporting was stopped during a call");
  }

  /** @param {import("./state.js").Saved} change */
  save(change) {
    this.check();
    this.core.state.update(change);
  }

  /**
   * @param {string} path
   * @param {object} body
   * @param {number} [deadline]
   */
  async call(path, body, deadline) {
    this.check();
    const answer = await this.core.api.call(path, body, deadline);
    this.check();
    return answer;
  }

  /** There is something to send. After a failure it waits for the retry. */
  wake(delay = 0) {
    if (this.stopped || (this.timer && (this.failures || delay))) return;
    this.runIn(delay);
  }

  /** @param {number} delay */
  runIn(delay) {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      this.toldToWait = false;
      this.run();
    }, delay);
  }

  /** Sends now, and resolves when the rounds end or one fails. */
  async run() {
    if (this.stopped || this.toldToWait) return;
    clearTimeout(this.timer);
    this.timer = undefined;
    this.again = true;
    this.running ??= this.rounds();
    await this.running;
  }

  async rounds() {
    try {
      while (this.again) {
        this.again = false;
        await this.round();
        this.failures = 0;
        this.again ||= !this.registered;
      }
    } catch (thrown) {
      if (this.stopped) return;
      const error = asTaplineError(thrown);
      this.toldToWait = error.retryAfterMs > 0;
      this.runIn(Math.max(error.retryAfterMs, backoff(++this.failures)));
      this.core.errors.report(error);
    } finally {
      this.running = undefined;
    }
  }

  /** The install goes first: an identify that came before it would be no signup, and no referral. */
  async round() {
    if (!this.identified) await this.install.identifyDevice();
    this.identified = true;
    this.install.collectReferrer();
    await this.core.sharing.send(this); // before the install, which could otherwise be passed on against a no
    await this.install.register(await this.core.config.current());
    const steps = [() => this.install.claim(), () => this.sendOpens(), () => this.batches.sendAll(), () => this.ping()];
    const failures = [];
    for (const step of steps) {
      try {
        if (this.registered) await step();
      } catch (error) {
        if (isOutage(error)) throw error;
        failures.push(error);
      }
    }
    if (failures.length) throw failures[0];
  }

  async sendOpens() {
    let failure;
    for (const entry of this.core.queue.entries.filter(({ kind }) => kind === "open")) {
      if (this.opensInFlight.has(entry) || !this.core.queue.entries.includes(entry)) continue;
      try {
        await this.sendOpen(entry);
      } catch (error) {
        if (isRefusal(error)) continue;
        if (isOutage(error)) throw error;
        failure = error;
      }
    }
    if (failure) throw failure;
  }

  /** @param {import("./queue.js").Entry} entry */
  async sendOpen(entry) {
    const { queue, api } = this.core;
    const { report } = queue.read(entry);
    if (!report) throw new TaplineError("invalid_request", "A kill cut an open's report short");
    const { stamp, ...open } = report;
    this.opensInFlight.add(entry);
    try {
      const body = { ...open, ...this.sender(), client_timestamp: api.clock.iso(stamp) };
      const answer = await this.call("open", body, 10 * SECOND);
      queue.remove([entry]);
      return answer;
    } catch (error) {
      if (isRefusal(error)) queue.remove([entry]);
      throw error;
    } finally {
      this.opensInFlight.delete(entry);
    }
  }

  async ping() {
    const today = new Date(this.core.api.clock.now()).toISOString().slice(0, 10);
    if (today === this.core.state.saved.pingedDay || AppState.currentState === "background") return;
    const { os, app_version } = versions();
    await this.call("device-ping", { device_id: this.core.state.saved.deviceId, os, app_version });
    this.save({ pingedDay: today });
  }

  stop() {
    this.stopped = true;
    clearTimeout(this.timer);
  }
}
