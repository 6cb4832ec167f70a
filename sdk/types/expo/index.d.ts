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
export function createTapline(options: Options): Tapline;
export { TaplineError };
export type Attribution = import("./types.js").Attribution;
export type Consent = import("./types.js").Consent;
export type Diagnostics = import("./types.js").Diagnostics;
export type Link = import("./types.js").Link;
export type Options = import("./types.js").Options;
export type Profile = import("./types.js").Profile;
export type Purchase = import("./types.js").Purchase;
export type Share = import("./types.js").Share;
export type Sharing = import("./types.js").Sharing;
export type Tapline = import("./types.js").Tapline;
import { TaplineError } from "./errors.js";
