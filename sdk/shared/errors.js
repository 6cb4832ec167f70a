/** A call that failed. Match on `code`, since a message may be reworded. */
export class TaplineError extends Error {
  /**
   * @param {string} code The API's, or "network", "http_error", "invalid_argument" and the like.
   * @param {string} message
   * @param {{ status?: number, retryAfterMs?: number, details?: Record<string, any>, cause?: unknown }} [answer]
   */
  constructor(code, message, { status = 0, retryAfterMs = 0, details = {}, cause } = {}) {
    super(message, cause ? { cause } : undefined);
    this.name = "TaplineError";
    this.code = code;
    /** The HTTP status, or 0. */
    this.status = status;
    /** How long the server asked the caller to wait, or 0. */
    this.retryAfterMs = retryAfterMs;
    /** The API's error object, with keys such as `request_id` and `expired_url`. */
    this.details = details;
  }
}
