// The one record of which keys and pointers are down, and of who took each.
//
// Whoever takes a press hands in a `Hold`, and is told exactly once how it ended: lifted by the person, or cancelled.
// The ending is heard on the whole page, so it arrives wherever the focus or the pointer has gone since.

/** What becomes of a press. */
export interface Hold<Input> {
  /** The pointer has moved, or the key has repeated. */
  move?(input: Input): void;
  /** The person let go. This is the only ending that may shoot, drop or launch anything. */
  lift?(input: Input): void;
  /** The press was taken away, and should leave nothing half done. */
  cancel?(): void;
}

const PRIMARY_BUTTON = 1;

export class Hands {
  /** By `code`. A cancelled key stays here with an empty hold, so that its repeats are swallowed until it comes up. */
  private readonly keys = new Map<string, Hold<KeyboardEvent>>();
  private readonly pointers = new Map<number, { hold: Hold<PointerEvent>; element: EventTarget | null }>();

  constructor(page: EventTarget) {
    // On the way down, where no element can stop them.
    const on = <Type extends keyof WindowEventMap>(type: Type, hear: (event: WindowEventMap[Type]) => void) =>
      page.addEventListener(type, hear as EventListener, { capture: true });
    on("keydown", (event) => this.keyDown(event));
    on("keyup", (event) => this.keyUp(event));
    on("pointerdown", ({ pointerId }) => this.takePointer(pointerId)?.cancel?.());
    on("pointermove", (event) => this.pointerMove(event));
    on("pointerup", (event) => this.takePointer(event.pointerId)?.lift?.(event));
    on("pointercancel", ({ pointerId }) => this.takePointer(pointerId)?.cancel?.());

    // After any of these, the page may never hear of a release.
    page.addEventListener("blur", () => this.release());
    page.addEventListener("visibilitychange", () => this.release());
    // Pointers are spared, as a finger that only rests on a body raises this too.
    page.addEventListener("contextmenu", (event) => event.defaultPrevented || this.releaseKeys());
  }

  /** Takes the key of a `keydown` that isn't a repeat. */
  holdKey({ code }: KeyboardEvent, hold: Hold<KeyboardEvent>): void {
    this.keys.set(code, hold);
  }

  /** Takes the pointer of a `pointerdown`, for the element whose listener is running. */
  holdPointer({ pointerId, currentTarget }: PointerEvent, hold: Hold<PointerEvent>): void {
    this.pointers.set(pointerId, { hold, element: currentTarget });
  }

  /** Whether a pointer is down on this element. A gesture for one finger asks this, and ignores a second. */
  isTouching(element: EventTarget | null): boolean {
    return [...this.pointers.values()].some((pointer) => pointer.element === element);
  }

  /** Cancels every hold. What is still down does nothing more until it is pressed again. */
  release(): void {
    this.releaseKeys();
    for (const id of [...this.pointers.keys()]) this.takePointer(id)?.cancel?.();
  }

  private releaseKeys(): void {
    for (const [code, hold] of this.keys) {
      this.keys.set(code, {});
      hold.cancel?.();
    }
  }

  private keyDown(event: KeyboardEvent): void {
    // A key that comes down twice came up unheard.
    if (!event.repeat) return this.takeKey(event.code)?.cancel?.();
    const hold = this.keys.get(event.code);
    if (hold) event.preventDefault();
    hold?.move?.(event);
  }

  private keyUp(event: KeyboardEvent): void {
    this.takeKey(event.code)?.lift?.(event);
    // macOS reports no release of another key while Command is down.
    if (event.key === "Meta") this.releaseKeys();
  }

  private pointerMove(event: PointerEvent): void {
    // A mouse that moves with its button up was let go unheard.
    if (event.pointerType === "mouse" && !(event.buttons & PRIMARY_BUTTON))
      this.takePointer(event.pointerId)?.cancel?.();
    else this.pointers.get(event.pointerId)?.hold.move?.(event);
  }

  private takeKey(code: string): Hold<KeyboardEvent> | undefined {
    const hold = this.keys.get(code);
    this.keys.delete(code);
    return hold;
  }

  private takePointer(id: number): Hold<PointerEvent> | undefined {
    const pointer = this.pointers.get(id);
    this.pointers.delete(id);
    return pointer?.hold;
  }
}
