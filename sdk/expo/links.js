import { backoff } from "../shared/http.js";
import { linkOf } from "./answers.js";
import * as device from "./device.js";
import { asTaplineError, isRefusal } from "./errors.js";
import { HOUR, SECOND } from "./time.js";
import { unwrap } from "./unwrap.js";
import { hasSignInToken, isOnHost, isWeb, readOwnUrl } from "./urls.js";

/** @import { Link } from "./types.js" */
/** @import { OwnUrl } from "./urls.js" */

// The system, a router and the app can each bring the same tap.
const SAME_TAP = 2 * SECOND;
// A link that is looked up later than this is counted, but the user has moved on.
const WORTH_FOLLOWING = HOUR;

/**
 * @typedef {object} Opening
 * @property {string} id
 * @property {string} url
 * @property {import("./time.js").Stamp} stamp
 * @property {boolean} [noted] It has been queued, if consent allowed.
 */

/**
 * A link, or somebody else's URL, or neither if the link is dead or cannot be looked up yet.
 * @typedef {{ link?: Link, foreign?: string }} Outcome
 */

/** Turns the URLs that open the app into links. */
export class Links {
  /** @type {Map<string, { at: number, done: boolean, outcome: Promise<Outcome> }>} */
  recent = new Map();
  /** @type {Opening | undefined} */
  lastFollowed;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  timer;
  failures = 0;
  retrying = false;

  /** @param {import("./core.js").Core} core */
  constructor(core) {
    this.core = core;
  }

  /** @param {string} url */
  read(url) {
    const { api, config, options } = this.core;
    const hosts = [...(options.linkHosts ?? []), ...(config.known?.link_hosts ?? [])];
    return readOwnUrl(url, { base: api.base, hosts, username: config.known?.username });
  }

  /**
   * Like read, but it asks for the account's hosts if they could make the URL ours.
   * @param {string} url
   */
  async recognise(url) {
    if (!this.read(url) && isWeb(url) && !hasSignInToken(url)) await this.core.config.current();
    return this.read(url);
  }

  /** @param {string} url */
  isWrapped(url) {
    return isOnHost(url, this.core.options.wrapperHosts ?? []);
  }

  /**
   * @param {string} url
   * @param {boolean} [noted] It has been counted already.
   */
  open(url, noted) {
    for (const [known, { at, done }] of this.recent) {
      if (done && Math.abs(Date.now() - at) > SAME_TAP) this.recent.delete(known);
    }
    const repeated = this.recent.get(url);
    if (repeated) return repeated.outcome;
    const outcome = this.follow({ id: device.newId(), url, stamp: this.core.api.clock.stamp(), noted });
    const tap = { at: Date.now(), done: false, outcome };
    this.recent.set(url, tap);
    outcome.then(() => (tap.done = true));
    return outcome;
  }

  /** Waits for the URLs that are being looked up. */
  settled() {
    return Promise.all([...this.recent.values()].map(({ outcome }) => outcome));
  }

  /**
   * @param {Opening} opening
   * @returns {Promise<Outcome>} It never rejects.
   */
  async follow(opening) {
    const { state, options, errors } = this.core;
    const { lastOpen } = state.saved;
    /** @type {OwnUrl | undefined} */
    let own;
    try {
      if (this.isWrapped(opening.url)) opening.url = await unwrap(opening.url, options.wrapperHosts ?? []);
      own = await this.recognise(opening.url);
      if (!own) return this.finish(opening, { foreign: opening.url });
      return this.finish(opening, { link: await this.report(opening, own) });
    } catch (error) {
      errors.report(error);
      if (isRefusal(error)) {
        if (state.saved.lastOpen?.stamp === opening.stamp) state.update({ lastOpen });
        return this.finish(opening, {});
      }
      if (!own?.deepLink) return this.postpone(opening, error);
      const link = linkOf({ slug: own.slug, deep_link: own.deepLink });
      return this.finish(opening, { link: { ...link, offline: true } });
    }
  }

  /**
   * Queues the open and looks the link up. One call does both if it may. Before the install is registered it may not:
   * a tap that opened the app is no longer a candidate for the install.
   * @param {Opening} opening
   * @param {OwnUrl} own
   */
  async report(opening, own) {
    const { core } = this;
    const first = !opening.noted;
    opening.noted = true;
    if (!first || core.state.consent === "denied" || /[?&](dtg|adto)_nt=1\b/.test(own.url)) return this.lookUp(own.url);
    const { id, stamp } = opening;
    const open = { ...device.audience(), ...device.versions(), url: own.url, client_open_id: id };
    const entry = core.queue.add("open", { ...open, session_id: core.sessionId, stamp });
    core.state.update({ lastOpen: { slug: own.slug, clickId: own.clickId, stamp } });
    try {
      return core.reporter?.registered ? linkOf(await core.reporter.sendOpen(entry)) : await this.lookUp(own.url);
    } finally {
      core.reporter?.wake();
    }
  }

  /**
   * Asks what a URL leads to. The call names no device, and the server stores nothing of it.
   * @param {string} url
   */
  async lookUp(url) {
    return linkOf(await this.core.api.call("open", { ...device.audience(), url, record: false }, 10 * SECOND));
  }

  /**
   * @param {Opening} opening
   * @param {Outcome} outcome
   */
  finish(opening, outcome) {
    const { state, inbox } = this.core;
    const { link } = outcome;
    const { waiting } = state.saved;
    if (waiting?.id === opening.id || (link && waiting && waiting.stamp.at <= opening.stamp.at)) {
      state.update({ waiting: undefined });
    }
    const overtaken = this.lastFollowed && this.lastFollowed.stamp.at > opening.stamp.at;
    if (!link || overtaken || Date.now() - opening.stamp.at > WORTH_FOLLOWING) return outcome;
    this.lastFollowed = opening;
    state.update({ routed: true, deferred: undefined });
    inbox.put(link);
    return outcome;
  }

  /**
   * @param {Opening} opening
   * @param {unknown} error
   * @returns {Outcome}
   */
  postpone(opening, error) {
    const { state } = this.core;
    if ((state.saved.waiting?.stamp.at ?? 0) <= opening.stamp.at) state.update({ waiting: opening });
    clearTimeout(this.timer);
    const pause = Math.max(backoff(++this.failures), asTaplineError(error).retryAfterMs);
    if (!state.closed) this.timer = setTimeout(() => this.retry(), pause);
    return {};
  }

  /** Tries again the URL that could not be looked up. */
  async retry() {
    const { waiting } = this.core.state.saved;
    if (!waiting || this.retrying) return;
    clearTimeout(this.timer);
    this.retrying = true;
    const outcome = this.follow(waiting);
    this.recent.set(waiting.id, { at: 0, done: false, outcome });
    await outcome;
    this.recent.delete(waiting.id);
    this.retrying = false;
    if (!this.core.state.saved.waiting) this.failures = 0;
  }

  close() {
    clearTimeout(this.timer);
  }
}
