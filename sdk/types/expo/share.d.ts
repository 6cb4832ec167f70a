/**
 * @param {Core} core
 * @param {Share} share
 */
export function shareLink(core: Core, share: Share): Promise<string>;
/**
 * @param {Core} core
 * @param {Omit<Share, "params">} share
 */
export function referralLink(core: Core, share: Omit<Share, "params">): Promise<string>;
import type { Core } from "./core.js";
import type { Share } from "./types.js";
