/** A call that failed. Match on `code`, since a message may be reworded. */
export class TaplineError extends Error {
    /**
     * @param {string} code The API's, or "network", "http_error", "invalid_argument" and the like.
     * @param {string} message
     * @param {{ status?: number, retryAfterMs?: number, details?: Record<string, any>, cause?: unknown }} [answer]
     */
    constructor(code: string, message: string, { status, retryAfterMs, details, cause }?: {
        status?: number;
        retryAfterMs?: number;
        details?: Record<string, any>;
        cause?: unknown;
    });
    code: string;
    /** The HTTP status, or 0. */
    status: number;
    /** How long the server asked the caller to wait, or 0. */
    retryAfterMs: number;
    /** The API's error object, with keys such as `request_id` and `expired_url`. */
    details: Record<string, any>;
}
