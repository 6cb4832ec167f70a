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
export function withTapline(config: ExpoConfig, options: PluginOptions): ExpoConfig;
export type ExpoConfig = import("expo/config").ExpoConfig;
export type IntentFilter = NonNullable<NonNullable<ExpoConfig["android"]>["intentFilters"]>[number];
import type { PluginOptions } from "./options.js";
