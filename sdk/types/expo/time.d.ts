/**
 * Waits for a promise, and gives undefined once the time is up.
 * @template T
 * @param {number} ms
 * @param {Promise<T>} promise
 * @returns {Promise<T | undefined>}
 */
export function within<T>(ms: number, promise: Promise<T>): Promise<T | undefined>;
export const SECOND: 1000;
export const MINUTE: number;
export const HOUR: number;
export const DAY: number;
/**
 * A moment by the device's clock, and that clock's error if it was known then.
 * @typedef {{ at: number, skew?: number }} Stamp
 */
/** Tells the server's time on a device whose clock is wrong. */
export class Clock {
    /** @type {number | undefined} */
    skew: number | undefined;
    /**
     * @param {string | null} date An answer's Date header.
     * @param {number} sentAt When its request left. An answer that waited for a suspended app tells an old time.
     */
    learn(date: string | null, sentAt: number): void;
    now(): number;
    /** @returns {Stamp} */
    stamp(): Stamp;
    /** @param {Stamp} stamp */
    iso(stamp: Stamp): string;
}
/**
 * A moment by the device's clock, and that clock's error if it was known then.
 */
export type Stamp = {
    at: number;
    skew?: number;
};
