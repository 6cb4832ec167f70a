/** @returns {Promise<{ referrer?: string, referrerStatus: string }>} */
export function readReferrer(): Promise<{
    referrer?: string;
    referrerStatus: string;
}>;
/** @param {import("./state.js").Saved} saved */
export function wantsReferrer({ referrerStatus, referrerTries }: import("./state.js").Saved): boolean;
/**
 * The SDK reads the pasteboard by itself once, for a new user, and only if a page of this app can have copied a link.
 * @param {import("./core.js").Core} core
 * @param {import("./config.js").Settings} settings
 */
export function wantsPaste({ options, state }: import("./core.js").Core, settings: import("./config.js").Settings): boolean;
/** An app in the background cannot read the pasteboard, and iOS can start one there. */
export function untilInFront(): Promise<void>;
/** Asking whether there is a URL shows no prompt, so a user who copied anything else sees none. */
export function readCopiedUrl(): Promise<string>;
export function readPasteboard(): Promise<string>;
/** @param {import("./urls.js").OwnUrl | undefined} own */
export function provesTap(own: import("./urls.js").OwnUrl | undefined): boolean;
