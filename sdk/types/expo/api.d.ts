/**
 * Runs a request, with the reading of its body, against a deadline.
 * @template T
 * @param {number} ms
 * @param {(signal: AbortSignal) => Promise<T>} request
 */
export function withDeadline<T>(ms: number, request: (signal: AbortSignal) => Promise<T>): Promise<T>;
export const SDK: "tapline-expo/1.0.0";
/** Tapline's API, with one try for each call. */
export class Api {
    /** @param {{ url: string, key: string }} options */
    constructor({ url, key }: {
        url: string;
        key: string;
    });
    clock: Clock;
    base: string;
    key: string;
    /**
     * @param {string} path
     * @param {object} [body] Without one, the call is a GET.
     * @param {number} [deadline]
     * @returns {Promise<Record<string, any>>}
     */
    call(path: string, body?: object, deadline?: number): Promise<Record<string, any>>;
}
import { Clock } from "./time.js";
