import { TaplineError, isRefusal } from "./errors.js";

/** @import { Sharing } from "./types.js" */

/** Tells the server whether the user's data may go to ad networks and analytics services. */
export class SharingAnswers {
  /** @type {string | undefined} The device whose withdrawal the server lacks. A denial keeps no id in a file. */
  withdrawn;

  /** @param {import("./core.js").Core} core */
  constructor(core) {
    this.core = core;
  }

  /** @param {Sharing} answers */
  set(answers) {
    const given = Object.entries(answers ?? {}).filter(([, answer]) => answer !== undefined);
    const isAnswer = (/** @type {[string, unknown]} */ [name, answer]) =>
      ["ads", "analytics"].includes(name) && typeof answer === "boolean";
    if (!given.length || !given.every(isAnswer)) {
      throw new TaplineError("invalid_argument", "Sharing takes ads and analytics, each true or false");
    }
    const { state, reporter } = this.core;
    if (state.consent === "denied") return;
    state.update({ sharing: { ...state.saved.sharing, ...Object.fromEntries(given) } });
    reporter?.wake();
  }

  /** @param {import("./reporter.js").Reporter} reporter */
  async send(reporter) {
    const { state, errors } = this.core;
    const { sharing, deviceId } = state.saved;
    if (!sharing) return;
    try {
      await reporter.call("consent", { device_id: deviceId, ...sharing });
    } catch (error) {
      if (!isRefusal(error)) throw error;
      errors.report(/** @type {TaplineError} */ (error));
    }
    if (state.saved.sharing === sharing) reporter.save({ sharing: undefined });
  }

  /** A denial must reach the server if that knows the device: its renewals would go on being sent. */
  withdraw() {
    const { deviceId, attribution } = this.core.state.saved;
    if (attribution) this.withdrawn = deviceId;
    this.retry();
  }

  retry() {
    const { withdrawn, core } = this;
    if (!withdrawn) return;
    core.errors.attempt(async () => {
      await core.api.call("consent", { device_id: withdrawn, ads: false, analytics: false });
      if (this.withdrawn === withdrawn) this.withdrawn = undefined;
    });
  }
}
