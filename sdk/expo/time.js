export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

/**
 * A moment by the device's clock, and that clock's error if it was known then.
 * @typedef {{ at: number, skew?: number }} Stamp
 */

/** Tells the server's time on a device whose clock is wrong. */
export class Clock {
  /** @type {number | undefined} */
  skew;

  /**
   * @param {string | null} date An answer's Date header.
   * @param {number} sentAt When its request left. An answer that waited for a suspended app tells an old time.
   */
  learn(date, sentAt) {
    const skew = Date.parse(date ?? "") - Date.now();
    if (Number.isNaN(skew) || Date.now() - sentAt > MINUTE / 2) return;
    // Below a minute, the header's rounding and the answer's journey are most of it.
    this.skew = Math.abs(skew) < MINUTE ? 0 : skew;
  }

  now() {
    return Date.now() + (this.skew ?? 0);
  }

  /** @returns {Stamp} */
  stamp() {
    return { at: Date.now(), skew: this.skew };
  }

  /** @param {Stamp} stamp */
  iso(stamp) {
    return new Date(stamp.at + (stamp.skew ?? this.skew ?? 0)).toISOString();
  }
}

/**
 * Waits for a promise, and gives undefined once the time is up.
 * @template T
 * @param {number} ms
 * @param {Promise<T>} promise
 * @returns {Promise<T | undefined>}
 */
export function within(ms, promise) {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => resolve(undefined), ms);
    promise.then(resolve, reject).then(() => clearTimeout(timer));
  });
}
