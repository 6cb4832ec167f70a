/** @param {string} message */
export function badArgument(message: string): TaplineError;
/**
 * @param {Call} call
 * @param {IdempotentOptions} options
 * @returns {Prepared}
 */
export function prepare(call: Call, { idempotencyKey }: IdempotentOptions): Prepared;
/**
 * What every try of a call sends.
 */
export type Prepared = {
    method: string;
    /**
     * With its query.
     */
    path: string;
    headers: Record<string, string>;
    body: BodyInit | undefined;
    /**
     * Whether it does no harm if it runs twice.
     */
    repeatable: boolean;
};
import { TaplineError } from "../shared/errors.js";
import type { Call } from "./types.js";
import type { IdempotentOptions } from "./types.js";
