import { TaplineError } from "../shared/errors.js";

export { TaplineError };

const KEPT_ERRORS = 20;

/**
 * @param {unknown} error
 * @param {string} [code]
 */
export function asTaplineError(error, code = "unexpected") {
  if (error instanceof TaplineError) return error;
  return new TaplineError(code, error instanceof Error ? error.message : String(error), { cause: error });
}

/**
 * Whether Tapline itself has refused a request for good. A proxy's 404 or 400 has none of these codes.
 * @param {unknown} error
 */
export function isRefusal(error) {
  const final = ["invalid_request", "not_found", "conflict", "link_paused", "link_expired", "link_deleted"];
  return error instanceof TaplineError && final.includes(error.code);
}

/**
 * Whether any other request would fail as this one did.
 * @param {unknown} error
 */
export function isOutage(error) {
  const { status, code } = asTaplineError(error);
  return code === "sdk_too_old" || ![400, 403, 413, 422, 500].includes(status);
}

/** Keeps errors from reaching the app as exceptions. */
export class ErrorLog {
  /** @type {{ code: string, message: string, at: string }[]} */
  recent = [];

  /** @param {((error: TaplineError) => void) | undefined} onError */
  constructor(onError) {
    this.onError = onError;
    this.telling = false;
  }

  /**
   * @param {unknown} thrown
   * @param {string} [code]
   */
  report(thrown, code) {
    const error = asTaplineError(thrown, code);
    const repeated = this.recent.some(({ message }) => message === error.message);
    this.recent.push({ code: error.code, message: error.message, at: new Date().toISOString() });
    this.recent = this.recent.slice(-KEPT_ERRORS);
    if (!this.onError && !repeated && typeof __DEV__ !== "undefined" && __DEV__) {
      console.warn(`Tapline: ${error.message}`);
    }
    if (this.telling) return; // a handler that tracks an event can fail in the same way
    this.telling = true;
    try {
      this.onError?.(error);
    } catch {
      // There is nobody left to tell.
    }
    this.telling = false;
  }

  /**
   * @template T
   * @param {() => T} action
   * @param {string} [code]
   * @returns {T | undefined}
   */
  guard(action, code) {
    try {
      return action();
    } catch (error) {
      this.report(error, code);
      return undefined;
    }
  }

  /**
   * @template T
   * @param {() => T | Promise<T>} action
   * @param {string} [code]
   * @returns {Promise<T | null>}
   */
  async attempt(action, code) {
    try {
      return await action();
    } catch (error) {
      this.report(error, code);
      return null;
    }
  }
}
