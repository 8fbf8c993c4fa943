/** The server refused a request, or could not be reached. Branch on `code`. */
export class Refused extends Error {
  /**
   * @param {number} status
   * @param {{ code: string, detail: string, reason?: string | null }} problem
   * @param {number} [retryAfter]
   */
  constructor(status, { code, detail, reason = null }, retryAfter = 0) {
    super(detail);
    this.name = "Refused";
    /** The reply's HTTP status, or 0 if there was no reply. */
    this.status = status;
    this.code = code;
    /** A finer code, where `code` has several causes. */
    this.reason = reason;
    /** What to do about it, for a person to read. */
    this.detail = detail;
    /** The seconds that the server asked to be left alone for. */
    this.retryAfter = retryAfter;
  }

  /** Whether the same request may well succeed later. */
  get temporary() {
    return this.status === 0 || this.status === 429 || this.status >= 500;
  }
}

/**
 * @param {unknown} error
 * @param {string[]} codes
 */
export const hasCode = (error, ...codes) => error instanceof Refused && codes.includes(error.code);
