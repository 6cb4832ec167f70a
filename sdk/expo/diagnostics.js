import { Platform } from "react-native";

import { SDK } from "./api.js";
import { inExpoGo, packageName } from "./device.js";
import { asTaplineError } from "./errors.js";

/** @import { Core } from "./core.js" */

/**
 * @param {Core | undefined} core
 * @param {import("./errors.js").ErrorLog} errors
 * @param {string[]} problems Those that are known already.
 * @returns {Promise<import("./types.js").Diagnostics>}
 */
export async function diagnose(core, errors, problems) {
  const server = core?.state.consent === "granted" ? await askServer(core) : { reachable: null, problems: [] };
  problems = [...problems, ...server.problems, ...((core && errors.guard(() => setUpProblems(core))) ?? [])];
  const saved = core?.state.saved ?? {};
  return {
    ok: !problems.length,
    problems,
    sdk: SDK,
    platform: Platform.OS,
    consent: core?.state.consent ?? "denied",
    reachable: server.reachable,
    account: core?.config.known?.username ?? null,
    linkHosts: core?.config.known?.link_hosts ?? [],
    deviceId: saved.deviceId ?? null,
    installId: saved.attribution?.installId ?? null,
    customerId: saved.customerId ?? null,
    attribution: saved.attribution ?? null,
    referrerStatus: saved.referrerStatus ?? null,
    queued: core?.queue.entries.length ?? 0,
    dropped: core?.queue.dropped ?? 0,
    clockSkewMs: core?.api.clock.skew ?? 0,
    errors: [...errors.recent],
  };
}

/** @param {Core} core */
async function askServer(core) {
  try {
    await core.config.load();
    if (!core.reporter?.registered) await core.reporter?.run();
    return {
      reachable: true,
      problems: core.reporter?.registered ? [] : ["The install is not registered: see errors."],
    };
  } catch (thrown) {
    const { status, message } = asTaplineError(thrown);
    const what = status === 401 ? "The key was refused" : `${core.api.base} ${status ? "failed" : "cannot be reached"}`;
    return { reachable: status !== 0, problems: [`${what}: ${message}`] };
  }
}

/** @param {Core} core */
function setUpProblems({ api, config, state, errors }) {
  const settings = config.known;
  const listed = Platform.OS === "ios" ? settings?.ios_bundle_id : settings?.android_package;
  /** @type {[unknown, string][]} */
  const checks = [
    [!api.key.includes("_pub_"), "The key is not an SDK key, and anyone can take it out of the app."],
    [inExpoGo(), "Expo Go gets neither your https links nor Play's referrer. Use a development build."],
    [settings && !inExpoGo() && listed !== packageName(), `No app in Tapline has the id ${packageName()}.`],
    [state.unreadable, "The SDK's files cannot be read, so nothing is sent."],
    [errors.recent.some(({ code }) => code === "storage"), "The device failed to store something: see errors."],
  ];
  return checks.filter(([failed]) => failed).map(([, problem]) => problem);
}
