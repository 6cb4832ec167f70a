import { AppState } from "react-native";

import { Api } from "./api.js";
import { Config } from "./config.js";
import * as device from "./device.js";
import { TaplineError } from "./errors.js";
import { Inbox } from "./inbox.js";
import { Launches } from "./launches.js";
import { Links } from "./links.js";
import { Queue } from "./queue.js";
import { Reporter } from "./reporter.js";
import { SharingAnswers } from "./sharing.js";
import { provesTap, readPasteboard, readReferrer } from "./signals.js";
import { State } from "./state.js";
import { DAY, MINUTE } from "./time.js";

/** @import { Consent, Link, Options } from "./types.js" */

const SESSION_GAP = 30 * MINUTE;
// An app that gets its first listener in an update must not lead its users to what they tapped months ago.
const DEFERRED_LIFE = 7 * DAY;

/** @type {Consent[]} */
export const CONSENTS = ["granted", "pending", "denied"];

/** The client's parts, and the app's life as it moves them. */
export class Core {
  /** @type {Reporter | undefined} Only while consent is granted. */
  reporter;
  /** @type {number | undefined} */
  leftAt;

  /**
   * @param {Options} options
   * @param {import("./errors.js").ErrorLog} errors
   */
  constructor(options, errors) {
    this.options = options;
    this.errors = errors;
    this.sessionId = device.newId();
    this.api = new Api(options);
    this.state = new State(options.consent ?? "granted", errors);
    this.queue = new Queue(errors);
    this.config = new Config(this.api, this.state);
    this.inbox = new Inbox(this.state, errors);
    this.links = new Links(this);
    this.sharing = new SharingAnswers(this);
    this.launches = new Launches(this);
    this.subscription = AppState.addEventListener("change", (status) => this.appStateChanged(status));
    this.launched = this.followLaunch();
    this.started = this.judgeUser();
    this.applyConsent();
  }

  async followLaunch() {
    const url = await this.launches.ask();
    if (url) await this.launches.open(url);
    const { deferred, deferredAt = 0 } = this.state.saved;
    if (deferred && Date.now() - deferredAt > DEFERRED_LIFE) this.state.update({ deferred: undefined });
    else if (deferred) this.inbox.put(deferred);
    this.links.retry();
  }

  /** Waits until it is known whether a link has opened the app, which then goes before a deferred one. */
  async launchSettled() {
    await this.launched;
    await this.links.settled();
  }

  /** It cannot wait for consent: by then the app may have been updated. */
  async judgeUser() {
    if (this.state.saved.existingUser !== undefined) return;
    const { errors, options } = this;
    const { existingUser } = options;
    const told = await errors.attempt(() => (typeof existingUser === "function" ? existingUser() : existingUser));
    const judged = told ?? (await errors.attempt(device.ranBefore));
    this.state.update({ existingUser: Boolean(judged) });
  }

  /** @param {string} status */
  appStateChanged(status) {
    if (status === "background") {
      this.leftAt = Date.now();
      this.launches.leave();
    } else if (status === "active") {
      this.cameBack();
    } else {
      return;
    }
    this.reporter?.run();
  }

  cameBack() {
    if (this.leftAt && Date.now() - this.leftAt > SESSION_GAP) this.sessionId = device.newId();
    this.leftAt = undefined;
    if (this.state.unreadable) {
      this.state.load();
      this.applyConsent();
    }
    this.launches.ask();
    this.links.retry();
    if (this.state.consent === "denied") this.sharing.retry();
  }

  /** @param {Consent} consent */
  setConsent(consent) {
    if (!CONSENTS.includes(consent)) throw new TaplineError("invalid_argument", `Consent is ${CONSENTS.join(", ")}`);
    const before = this.state.consent;
    this.state.update({ consent });
    if (consent !== before) this.applyConsent();
  }

  applyConsent() {
    const { state } = this;
    this.reporter?.stop();
    this.reporter = state.consent === "granted" ? new Reporter(this) : undefined;
    this.reporter?.wake();
    if (state.consent !== "denied") return;
    if (state.saved.counted) state.update({ routed: true });
    this.sharing.withdraw();
    state.forgetPerson();
    this.queue.remove(this.queue.entries);
    this.errors.attempt(device.forget, "storage");
    this.errors.attempt(() => this.routeUnreported());
  }

  /** With no verdict, Play's referrer still names the link that the user tapped. */
  async routeUnreported() {
    await this.started;
    await this.launchSettled();
    const wanted = () => this.state.consent === "denied" && !this.state.saved.routed && !this.state.saved.existingUser;
    if (!wanted()) return;
    const { referrer = "" } = await readReferrer();
    const tags = referrer.split("&").filter((pair) => /^(dtg|adto)_/.test(pair));
    const own = this.links.read(`tapline://?${tags.join("&")}`);
    const link = own && (await this.links.lookUp(own.url));
    if (wanted()) this.saveDeferred(link && { ...link, deferred: true }, { routed: true });
  }

  /**
   * Saves a change, and with it a deferred link unless the app has had that one.
   * @param {Link | null | undefined} link
   * @param {import("./state.js").Saved} change
   */
  saveDeferred(link, change) {
    const lastDeferred = `${link?.slug} ${link?.deepLink}`;
    if (!link || lastDeferred === this.state.saved.lastDeferred) return this.state.update(change);
    this.state.update({ ...change, lastDeferred, deferred: link, deferredAt: Date.now() });
    this.inbox.put(link);
  }

  /** @param {string} [text] */
  async claimPaste(text) {
    const { state, links } = this;
    state.update({ pasteRead: true });
    const pasted = typeof text === "string" ? text.trim() : await readPasteboard();
    const own = await links.recognise(pasted);
    if (!own) return null;
    if (!provesTap(own)) return (await links.open(own.url)).link ?? null;
    const source = typeof text === "string" ? "paste_control" : "clipboard";
    if (state.consent !== "denied") state.update({ paste: { url: own.url, source } });
    await this.reporter?.run();
    const { attribution } = state.saved;
    const proved = attribution?.matchSource === "clipboard" && attribution.link?.slug === own.slug;
    // The user asked for this link, so it leads on even if it earned no credit.
    const link = (proved && attribution.link) || { ...(await links.lookUp(own.url)), deferred: true };
    this.inbox.launchedElsewhere = false;
    this.saveDeferred(link, {});
    return link;
  }

  async flush() {
    await this.launchSettled();
    await this.links.retry();
    await this.reporter?.run();
    const { launch, referrer, paste, sharing } = this.state.saved;
    return !this.queue.entries.length && !launch && !referrer && !paste && !sharing;
  }

  close() {
    this.state.closed = true;
    this.reporter?.stop();
    this.reporter = undefined;
    this.links.close();
    this.inbox.close();
    this.launches.close();
    this.subscription.remove();
  }
}
