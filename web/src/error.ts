// The one error that the package throws. The engine makes them too, through the WebAssembly boundary.

/** A refused call. The world is left as it was. */
export class CaromError extends Error {
  override readonly name = "CaromError";
  /** The value at fault, as a scene file would spell it: `bodies[3].shape.radius`. */
  readonly field: string | undefined;
  /** The line of the fault, from 1, if it is in the text given to `World.parse`. */
  readonly line: number | undefined;
  /** The column of the fault, from 1, if it is in the text given to `World.parse`. */
  readonly column: number | undefined;

  constructor(message: string, field?: string, line?: number, column?: number) {
    super(message);
    this.field = field;
    this.line = line;
    this.column = column;
  }
}
