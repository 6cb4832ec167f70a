import { Platform } from "react-native";

import { coreOf, registry } from "./clients.js";
import { CONSENTS, Core } from "./core.js";
import { diagnose } from "./diagnostics.js";
import { ErrorLog, TaplineError } from "./errors.js";
import { Events } from "./events.js";
import { referralLink, shareLink } from "./share.js";
import { isWeb, parseUrl } from "./urls.js";

export { TaplineError };

/** @typedef {import("./types.js").Attribution} Attribution */
/** @typedef {import("./types.js").Consent} Consent */
/** @typedef {import("./types.js").Diagnostics} Diagnostics */
/** @typedef {import("./types.js").Link} Link */
/** @typedef {import("./types.js").Options} Options */
/** @typedef {import("./types.js").Profile} Profile */
/** @typedef {import("./types.js").Purchase} Purchase */
/** @typedef {import("./types.js").Share} Share */
/** @typedef {import("./types.js").Sharing} Sharing */
/** @typedef {import("./types.js").Tapline} Tapline */

/**
 * Starts the SDK, which registers the install and listens for links. A second call with the same url and key returns
 * the same client. Neither this nor any method throws, and on the web they do nothing.
 * @param {Options} options
 * @returns {Tapline}
 */
export function createTapline(options) {
  const errors = new ErrorLog(options?.onError);
  if (Platform.OS !== "ios" && Platform.OS !== "android")
    return clientOf(errors, [`The SDK is off on ${Platform.OS}.`]);
  const problems = checkOptions(options);
  for (const problem of problems) errors.report(problem, "invalid_argument");
  if (problems.length) return clientOf(errors, problems);

  const current = registry.taplineClient;
  if (current?.core.options.url === options.url && current.core.options.key === options.key) {
    current.core.options = { ...current.core.options, ...options };
    current.core.errors.onError = current.core.options.onError;
    return current.client;
  }
  current?.client.close();
  const core = errors.guard(() => new Core(options, errors));
  const client = clientOf(errors, core ? [] : ["The SDK could not start: see errors."]);
  if (core) registry.taplineClient = { client, core };
  return client;
}

/** @param {Options} options */
function checkOptions(options) {
  const { url, key, consent = "granted", paste = "auto", linkHosts = [], wrapperHosts = [] } = options ?? {};
  const isList = (/** @type {unknown} */ list) => Array.isArray(list) && list.every((host) => typeof host === "string");
  /** @type {[unknown, string][]} */
  const rules = [
    [typeof url === "string" && isWeb(url) && parseUrl(url), "url must be your Tapline's address, with https://."],
    [typeof key === "string" && /^\S+$/.test(key), "key must be an SDK key."],
    [CONSENTS.includes(consent), 'consent must be "granted", "pending" or "denied".'],
    [paste === "auto" || paste === "manual", 'paste must be "auto" or "manual".'],
    [isList(linkHosts) && isList(wrapperHosts), "linkHosts and wrapperHosts must be lists of host names."],
  ];
  return rules.filter(([holds]) => !holds).map(([, problem]) => problem);
}

/**
 * @param {ErrorLog} errors
 * @param {string[]} problems Why it does nothing, if so.
 * @returns {Tapline}
 */
function clientOf(errors, problems) {
  /** @type {<T>(action: (core: Core) => T) => T | undefined} */
  const now = (action) => {
    const core = coreOf(client);
    return core && errors.guard(() => action(core));
  };
  /** @type {<T>(action: (core: Core) => Promise<T | undefined>) => Promise<T | null>} */
  const later = async (action) => {
    const core = coreOf(client);
    return (core && (await errors.attempt(() => action(core)))) ?? null;
  };
  /** @type {Tapline} */
  const client = {
    onLink: (listener) => now((core) => core.inbox.subscribe(listener)) ?? (() => {}),
    handleUrl: (url) => later(async (core) => (await core.links.open(String(url).trim())).link),
    getAttribution: () =>
      later(async ({ reporter, state }) => {
        if (!reporter?.registered) await reporter?.run();
        return state.saved.attribution;
      }),
    claimPaste: (text) => later((core) => core.claimPaste(text)),
    identify: (customerId, profile) => now((core) => new Events(core).identify(customerId, profile)),
    signOut: () => now((core) => new Events(core).signOut()),
    track: (name, metadata) => now((core) => new Events(core).named("custom", name, metadata)),
    lead: (name, metadata) => now((core) => new Events(core).named("lead", name, metadata)),
    screen: (name) => now((core) => new Events(core).screen(name)),
    purchase: (purchase) => now((core) => new Events(core).purchase(purchase)),
    setConsent: (consent) => now((core) => core.setConsent(consent)),
    setSharing: (answers) => now((core) => core.sharing.set(answers)),
    shareLink: (share) => later((core) => shareLink(core, share ?? {})),
    referralLink: (share) => later((core) => referralLink(core, share ?? {})),
    flush: async () => (await later((core) => core.flush())) ?? false,
    diagnostics: () => diagnose(coreOf(client), errors, problems),
    close: () =>
      now((core) => {
        registry.taplineClient = undefined;
        core.close();
      }),
  };
  return client;
}
