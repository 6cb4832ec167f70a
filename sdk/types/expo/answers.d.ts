/** @import { Attribution, Link } from "./types.js" */
/**
 * @param {Record<string, any>} answer That of POST open, or one with its keys.
 * @returns {Link}
 */
export function linkOf(answer: Record<string, any>): Link;
/**
 * @param {Record<string, any>} verdict
 * @returns {Attribution}
 */
export function attributionOf(verdict: Record<string, any>): Attribution;
import type { Link } from "./types.js";
import type { Attribution } from "./types.js";
