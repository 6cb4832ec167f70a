import { packageName } from "./device.js";
import { SECOND } from "./time.js";

/**
 * @typedef {object} Settings The answer of sdk-config.
 * @property {string} username
 * @property {string | null} app_id
 * @property {string[]} link_hosts
 * @property {string | null} ios_bundle_id
 * @property {string | null} android_package
 * @property {boolean} probabilistic_match
 * @property {boolean | null} read_clipboard_on_install
 * @property {number} cache_seconds
 */

/** @typedef {{ settings: Settings, key: string, at: number, skew?: number }} Cached */

/** The app's settings, as its owner made them in Tapline. */
export class Config {
  /** @type {Promise<Settings> | undefined} */
  loading;

  /**
   * @param {import("./api.js").Api} api
   * @param {import("./state.js").State} state
   */
  constructor(api, state) {
    this.api = api;
    this.state = state;
  }

  /** The last ones read, however old. */
  get known() {
    const cached = this.state.saved.config;
    return cached?.key === this.api.key ? cached.settings : undefined;
  }

  /** Old ones serve when the server cannot be reached. */
  async current() {
    const known = this.known;
    const { at = 0, skew } = this.state.saved.config ?? {};
    const age = Date.now() - at;
    // A clock that was wrong is measured again before any report is dated by it.
    const clockInDoubt = skew && this.api.clock.skew === undefined;
    if (known && age >= 0 && age < known.cache_seconds * SECOND && !clockInDoubt) return known;
    try {
      return await this.load();
    } catch (error) {
      if (known) return known;
      throw error;
    }
  }

  load() {
    this.loading ??= this.fetch().finally(() => (this.loading = undefined));
    return this.loading;
  }

  async fetch() {
    const path = `sdk-config?package=${encodeURIComponent(packageName())}`;
    const settings = /** @type {Settings} */ (await this.api.call(path, undefined, 10 * SECOND));
    this.state.update({ config: { settings, key: this.api.key, ...this.api.clock.stamp() } });
    return settings;
  }
}
