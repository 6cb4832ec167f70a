/**
 * A server's address, as its user may have written it, without what follows the host.
 * @param {string} url
 */
export function baseOf(url: string): string;
/**
 * @param {string} text
 * @returns {Record<string, any> | undefined}
 */
export function parseObject(text: string): Record<string, any> | undefined;
/**
 * The error of an answer that is a refusal, or is not Tapline's.
 * @param {string} path
 * @param {Response} response
 * @param {any} details The body's `error`.
 */
export function failure(path: string, { status, headers }: Response, details: any): TaplineError;
/**
 * The pause after so many failures in a row. It is spread, so that callers do not return together after an outage.
 * @param {number} failures
 */
export function backoff(failures: number): number;
/** As in package.json. */
export const VERSION: "1.0.0";
import { TaplineError } from "./errors.js";
