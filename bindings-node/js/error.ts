// The one error type.

import type { ErrorCode, Failure } from "./generated/types.js";

/** A failure: what went wrong, its kind, and what to do about it. */
export class TabhandError extends Error {
  override readonly name = "TabhandError";
  /** The kind of failure. */
  readonly code: ErrorCode;
  /** What to do next. */
  readonly hint: string;

  constructor(code: ErrorCode, message: string, hint = "", options?: { cause?: unknown }) {
    super(message, options);
    this.code = code;
    this.hint = hint;
  }

  /** The failure as `tabhand --json` prints it. */
  toJSON(): Failure {
    return { error: this.message, code: this.code, hint: this.hint };
  }
}

export function usage(message: string): TabhandError {
  return new TabhandError("usage", message, "See its documentation.");
}

/** The message of anything that was thrown. */
export function describe(thrown: unknown): string {
  try {
    return String(thrown instanceof Error ? thrown.message : thrown);
  } catch {
    return "something that can't be shown was thrown";
  }
}
