/**
 * @param {unknown} error
 * @param {string} [code]
 */
export function asTaplineError(error: unknown, code?: string): TaplineError;
/**
 * Whether Tapline itself has refused a request for good. A proxy's 404 or 400 has none of these codes.
 * @param {unknown} error
 */
export function isRefusal(error: unknown): boolean;
/**
 * Whether any other request would fail as this one did.
 * @param {unknown} error
 */
export function isOutage(error: unknown): boolean;
export { TaplineError };
/** Keeps errors from reaching the app as exceptions. */
export class ErrorLog {
    /** @param {((error: TaplineError) => void) | undefined} onError */
    constructor(onError: ((error: TaplineError) => void) | undefined);
    /** @type {{ code: string, message: string, at: string }[]} */
    recent: {
        code: string;
        message: string;
        at: string;
    }[];
    onError: ((error: TaplineError) => void) | undefined;
    telling: boolean;
    /**
     * @param {unknown} thrown
     * @param {string} [code]
     */
    report(thrown: unknown, code?: string): void;
    /**
     * @template T
     * @param {() => T} action
     * @param {string} [code]
     * @returns {T | undefined}
     */
    guard<T>(action: () => T, code?: string): T | undefined;
    /**
     * @template T
     * @param {() => T | Promise<T>} action
     * @param {string} [code]
     * @returns {Promise<T | null>}
     */
    attempt<T>(action: () => T | Promise<T>, code?: string): Promise<T | null>;
}
import { TaplineError } from "../shared/errors.js";
