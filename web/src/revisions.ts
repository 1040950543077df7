// Which bodies have changed their looks, so that whoever remembers a look asks again only for those.

/** The engine gives each body a slot, which a later body may take over. It is the lower half of the id. */
export function slotOf(id: bigint): number {
  return Number(id & 0xffffffffn);
}

/** Revisions only ever rise, even when the world goes back. */
export class Revisions {
  /** That of the last change to any body. */
  latest = 0;
  /** That of the last change which may have altered which bodies are drawn, or their order. */
  lineup = 0;
  #bySlot = new Float64Array(64);

  /** That of the last change to the body in this slot. */
  of(slot: number): number {
    return slot < this.#bySlot.length ? this.#bySlot[slot] : 0;
  }

  /** For a body that looks different, and keeps its turn to be drawn. */
  repainted(slot: number): void {
    if (slot >= this.#bySlot.length) {
      const old = this.#bySlot;
      this.#bySlot = new Float64Array(2 * slot);
      this.#bySlot.set(old);
    }
    this.#bySlot[slot] = ++this.latest;
  }

  /** For a body that has come, gone, or changed in any other way that shows. */
  changed(slot: number): void {
    this.repainted(slot);
    this.reordered();
  }

  /** For a body that looks the same, but is shown, hidden or drawn in another turn. */
  reordered(): void {
    this.lineup = ++this.latest;
  }

  /** Going back to a revision changes again whatever has changed since. */
  undoTo(revision: number): void {
    if (revision === this.latest) return;
    const slots = this.#bySlot;
    this.latest++;
    if (this.lineup > revision) this.lineup = this.latest;
    for (let slot = 0; slot < slots.length; slot++) if (slots[slot] > revision) slots[slot] = this.latest;
  }
}
