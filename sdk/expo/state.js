import { parseObject } from "../shared/http.js";
import { Folder, encode } from "./folder.js";

/** @import { Attribution, Consent, Link } from "./types.js" */
/** @import { Stamp } from "./time.js" */

/**
 * What the SDK remembers. The first five say nothing of the person, and outlive a denial.
 * @typedef {object} Saved
 * @property {Consent} [consent]
 * @property {boolean} [existingUser]
 * @property {boolean} [counted] An install was registered for this copy of the app.
 * @property {boolean} [pasteRead]
 * @property {boolean} [routed] The user has been led somewhere, so a verdict must not lead them again.
 * @property {string} [deviceId]
 * @property {string} [anchor] What the device itself remembers, to tell a backup that was restored.
 * @property {Launch} [launch] The install, until it is registered.
 * @property {Attribution} [attribution]
 * @property {string} [referrer] Play's, until the server has it.
 * @property {string} [referrerStatus]
 * @property {number} [referrerTries]
 * @property {{ url: string, source: "clipboard" | "paste_control" }} [paste] Until the server has it.
 * @property {Link} [deferred] Until the app has it.
 * @property {number} [deferredAt]
 * @property {string} [lastDeferred] Its slug and screen.
 * @property {import("./links.js").Opening} [waiting] The last URL, while it cannot be looked up.
 * @property {{ slug: string, clickId?: string, stamp: Stamp }} [lastOpen]
 * @property {import("./types.js").Sharing} [sharing] Until the server has it.
 * @property {string} [customerId]
 * @property {string} [identified] The last identify, which is not repeated.
 * @property {string} [pingedDay]
 * @property {import("./config.js").Cached} [config]
 * @property {Record<string, { asked: string, url: string }>} [shared] By route, the URLs that shares are built on.
 */

/**
 * @typedef {object} Launch
 * @property {string} attemptId
 * @property {"install" | "reinstall" | "update"} state
 * @property {Stamp} stamp
 * @property {string} [recoveredFrom]
 */

// Writes alternate, so that a kill in the middle of one leaves the other file whole.
const FILES = ["state-0.json", "state-1.json"];

export class State {
  /** @type {Saved} */
  saved = {};
  /** The files belong to the next client. */
  closed = false;
  /** The files are locked, as before a phone's first unlock. They may hold a denial, or a registered install. */
  unreadable = false;

  /**
   * @param {Consent} initialConsent
   * @param {import("./errors.js").ErrorLog} errors
   */
  constructor(initialConsent, errors) {
    this.initialConsent = initialConsent;
    this.errors = errors;
    this.folder = new Folder();
    this.version = 0;
    this.load();
  }

  /** Reads the files. What has changed while they were locked is newer, but for the flags that were judged blind. */
  load() {
    const texts = this.errors.guard(() => FILES.map((name) => this.folder.read(name)), "storage");
    const wasLocked = this.unreadable;
    this.unreadable = !texts;
    /** @type {Saved} */
    let stored = {};
    for (const file of (texts ?? []).map(parseObject)) {
      if (file?.saved && file.version > this.version) {
        this.version = file.version;
        stored = file.saved;
      }
    }
    if (!wasLocked) return void (this.saved = stored);
    const { consent = stored.consent, ...changed } = this.saved;
    const flags = Object.entries(impersonal(stored)).filter(([, value]) => value !== undefined);
    this.update({ ...stored, ...changed, ...Object.fromEntries(flags), consent });
  }

  /** @returns {Consent} */
  get consent() {
    const consent = this.saved.consent ?? this.initialConsent;
    return this.unreadable && consent === "granted" ? "pending" : consent;
  }

  /** @param {Saved} change A key that is undefined is removed. */
  update(change) {
    this.saved = { ...this.saved, ...change };
    if (this.unreadable || this.closed) return;
    const saved = this.consent === "denied" ? impersonal(this.saved) : this.saved;
    const version = this.version + 1;
    this.errors.guard(() => {
      this.folder.write(FILES[version % 2], encode({ version, saved }));
      this.version = version;
    }, "storage");
  }

  /** @param {Saved} saved Goes in both files, so that nothing of the old state stays. */
  replace(saved) {
    this.saved = saved;
    FILES.forEach(() => this.update({}));
  }

  forgetPerson() {
    this.replace(impersonal(this.saved));
  }
}

/**
 * @param {Saved} saved
 * @returns {Saved}
 */
function impersonal({ consent, existingUser, counted, pasteRead, routed }) {
  return { consent, existingUser, counted, pasteRead, routed };
}
