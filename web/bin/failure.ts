// What ends the command early, and how it is told.

export class Failure extends Error {
  private constructor(
    message: string,
    readonly status: number,
  ) {
    super(message);
  }

  /** A bad scene or bad arguments. */
  static usage(message: string): Failure {
    return new Failure(message, 2);
  }

  static other(message: string): Failure {
    return new Failure(message, 1);
  }
}

/** The system's name for an error, such as `ENOENT`. */
export function codeOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

export function reasonOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Text that a terminal will show and not obey. */
export function printable(text: string): string {
  return text.replace(/[\p{Cc}\p{Bidi_Control}]/gu, (character) => `\\u{${character.charCodeAt(0).toString(16)}}`);
}
