import { attributionOf } from "./answers.js";
import * as device from "./device.js";
import { asTaplineError, isRefusal } from "./errors.js";
import { provesTap, readCopiedUrl, readReferrer, untilInFront, wantsPaste, wantsReferrer } from "./signals.js";
import { DAY, SECOND, within } from "./time.js";

// A referrer or a paste that takes longer is sent as a claim.
const SIGNAL_PATIENCE = 3 * SECOND;

/** Registers the install, and brings the signals that come late. */
export class Install {
  /** @type {Promise<unknown> | undefined} */
  referrerRead;
  attempts = 0;

  /** @param {import("./reporter.js").Reporter} reporter */
  constructor(reporter) {
    this.reporter = reporter;
    this.core = reporter.core;
  }

  /** Makes sure that the saved state is this device's, and that it has an install or the plan for one. */
  async identifyDevice() {
    const { core, reporter } = this;
    const { state, errors } = core;
    await core.started;
    const recalled = await errors.attempt(device.recall, "storage");
    reporter.check();
    if (recalled && state.saved.anchor && state.saved.anchor !== recalled.anchor) {
      // A backup brought these files. The user is the same, but the install is another.
      const { consent, sharing, customerId, waiting, lastOpen } = state.saved;
      const routed = core.links.lastFollowed && true;
      state.replace({ consent, sharing, customerId, waiting, lastOpen, routed, existingUser: false, counted: true });
    }
    const { launch, attribution, existingUser, counted } = state.saved;
    const deviceId = state.saved.deviceId ?? recalled?.deviceId ?? device.newId();
    if (!launch && !attribution) {
      const returned = counted || deviceId === recalled?.anchor; // the keychain had the id
      reporter.save({ deviceId, launch: this.plan(returned ? "reinstall" : existingUser ? "update" : "install") });
    }
    if (state.saved.anchor || !recalled) return;
    const anchor = await errors.attempt(async () => {
      await device.remember(deviceId);
      return (await device.recall()).anchor;
    }, "storage");
    if (state.consent === "denied") await device.forget(); // a denial overtook the write
    reporter.save({ anchor: anchor ?? undefined });
  }

  /**
   * @param {import("./state.js").Launch["state"]} state
   * @param {string} [recoveredFrom]
   */
  plan(state, recoveredFrom) {
    return { attemptId: device.newId(), state, recoveredFrom, stamp: this.core.api.clock.stamp() };
  }

  /** The server does not know this install, as after it was restored from a backup. */
  recover() {
    const launch = this.plan("reinstall", this.core.state.saved.attribution?.installId);
    const forgotten = { attribution: undefined, identified: undefined, referrerStatus: undefined, referrerTries: 0 };
    this.referrerRead = undefined;
    this.reporter.save({ ...forgotten, launch, routed: true, pasteRead: true });
    this.reporter.wake();
  }

  /** Play is asked once in each launch, until it answers. */
  collectReferrer() {
    const { saved } = this.core.state;
    if (!this.referrerRead && wantsReferrer(saved)) {
      this.reporter.save({ referrerStatus: "timeout", referrerTries: (saved.referrerTries ?? 0) + 1 });
      this.referrerRead = readReferrer().then((read) => this.keep(read));
    }
    return this.referrerRead;
  }

  /** @param {import("./config.js").Settings} settings */
  async collectPaste(settings) {
    const { core } = this;
    if (wantsPaste(core, settings)) await untilInFront();
    await core.launchSettled();
    if (this.reporter.stopped || !wantsPaste(core, settings)) return;
    core.state.update({ pasteRead: true });
    const own = core.links.read((await core.errors.attempt(readCopiedUrl, "paste")) ?? "");
    if (own && provesTap(own)) this.keep({ paste: { url: own.url, source: "clipboard" } });
  }

  /** @param {import("./state.js").Saved} signal */
  keep(signal) {
    if (this.reporter.stopped) return;
    this.reporter.save(signal);
    if (this.reporter.registered) this.reporter.wake();
  }

  /** @param {import("./config.js").Settings} settings */
  async register(settings) {
    const { core, reporter } = this;
    const { launch } = core.state.saved;
    if (!launch) return;
    await within(SIGNAL_PATIENCE, Promise.all([this.collectReferrer(), this.collectPaste(settings)]));
    const times = await core.errors.attempt(device.installTimes);
    const { deviceId, referrer, referrerStatus, paste } = core.state.saved;
    const verdict = await reporter.call("app-installs", {
      ...device.describe(settings.probabilistic_match),
      device_id: deviceId,
      install_attempt_id: launch.attemptId,
      install_state: launch.state,
      recovered_from: launch.recoveredFrom,
      attempt: Math.min(++this.attempts, 1000),
      created_at_client: core.api.clock.iso(launch.stamp),
      sent_at_client: core.api.clock.iso(core.api.clock.stamp()),
      install_time: times ? Math.round(times.installed) : undefined,
      update_time: times?.updated && Math.round(times.updated),
      install_referrer: referrer,
      referrer_status: referrerStatus,
      clipboard_url: paste?.url,
    });
    // A replay answers for an earlier try, which may have lacked these signals.
    const unread = verdict.replayed || launch.recoveredFrom;
    await this.accept(verdict, unread ? {} : { referrer, paste });
  }

  async claim() {
    const { referrer, referrerStatus, paste, attribution } = this.core.state.saved;
    if (!attribution || (!referrer && !paste)) return;
    try {
      const verdict = await this.reporter.call(`app-installs/${attribution.installId}/claim`, {
        claim_source: paste?.source ?? "late_referrer",
        install_referrer: referrer,
        referrer_status: referrerStatus,
        clipboard_url: paste?.url,
      });
      await this.accept(verdict, { referrer, paste });
    } catch (error) {
      if (!isRefusal(error)) throw error;
      // An install that was registered a moment ago would only be lost again.
      if (asTaplineError(error).code === "not_found" && !this.attempts) return this.recover();
      this.reporter.save({ referrer: undefined, paste: undefined });
      throw error;
    }
  }

  /**
   * Saves a verdict together with its link, so that a kill leaves both or neither.
   * @param {Record<string, any>} verdict
   * @param {Pick<import("./state.js").Saved, "referrer" | "paste">} sent
   */
  async accept(verdict, sent) {
    const { core } = this;
    await core.launchSettled();
    this.reporter.check();
    const { referrer, paste, routed, waiting } = core.state.saved;
    const attribution = attributionOf(verdict);
    // Play still has the referrer of someone who installed a year ago.
    const longAgo = attribution.isUpdate && !(core.api.clock.now() - Date.parse(verdict.routing?.clicked_at) < DAY);
    core.saveDeferred(routed || waiting?.noted || longAgo ? null : attribution.link, {
      attribution,
      counted: true,
      launch: undefined,
      referrer: referrer === sent.referrer ? undefined : referrer,
      paste: paste === sent.paste ? undefined : paste,
    });
  }
}
