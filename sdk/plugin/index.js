import { readOptions } from "./options.js";

/** @import { Origin, PluginOptions } from "./options.js" */
/** @typedef {import("expo/config").ExpoConfig} ExpoConfig */
/** @typedef {NonNullable<NonNullable<ExpoConfig["android"]>["intentFilters"]>[number]} IntentFilter */

/**
 * Lets the app open an account's links. It adds to the app's config, from which Expo's own plugins write the
 * entitlements and the manifest, and EAS learns which capabilities to ask Apple for.
 *
 * @param {ExpoConfig} config
 * @param {PluginOptions} options
 * @returns {ExpoConfig}
 */
export function withTapline(config, options) {
  const { origins, unverifiable, scheme } = readOptions(options);
  for (const url of unverifiable) {
    console.warn(`tapline-sdk: ${url} is left out. iOS and Android verify only a public name on https, with no port.`);
  }
  for (const origin of origins) {
    addAssociatedDomain(config, origin);
    addIntentFilter(config, origin);
  }
  if (scheme) addScheme(config, scheme);
  return config;
}

/**
 * @param {ExpoConfig} config
 * @param {Origin} origin
 */
function addAssociatedDomain(config, { host }) {
  const ios = (config.ios ??= {});
  // Once associatedDomains is set, Expo writes it over this entitlement.
  const entitled = ios.entitlements?.["com.apple.developer.associated-domains"] ?? [];
  ios.associatedDomains = [...new Set([...(ios.associatedDomains ?? []), ...entitled, `applinks:${host}`])];
}

/**
 * Each origin has a filter of its own, because Android combines every host of a filter with every path.
 *
 * @param {ExpoConfig} config
 * @param {Origin} origin
 */
function addIntentFilter(config, { host, pathPrefix }) {
  const android = (config.android ??= {});
  /** @type {IntentFilter} */
  const filter = {
    action: "VIEW",
    autoVerify: true,
    data: [{ scheme: "https", host, pathPrefix }],
    category: ["BROWSABLE", "DEFAULT"],
  };
  const filters = android.intentFilters ?? [];
  if (!filters.some((other) => JSON.stringify(other) === JSON.stringify(filter))) {
    android.intentFilters = [...filters, filter];
  }
}

/**
 * @param {ExpoConfig} config
 * @param {string} scheme
 */
function addScheme(config, scheme) {
  const schemes = [config.scheme ?? []].flat();
  if (!schemes.includes(scheme)) config.scheme = schemes.length === 0 ? scheme : [...schemes, scheme];
}
