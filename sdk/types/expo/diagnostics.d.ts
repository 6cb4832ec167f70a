/** @import { Core } from "./core.js" */
/**
 * @param {Core | undefined} core
 * @param {import("./errors.js").ErrorLog} errors
 * @param {string[]} problems Those that are known already.
 * @returns {Promise<import("./types.js").Diagnostics>}
 */
export function diagnose(core: Core | undefined, errors: import("./errors.js").ErrorLog, problems: string[]): Promise<import("./types.js").Diagnostics>;
import type { Core } from "./core.js";
