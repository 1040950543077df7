// The user's own scenes: the list of them, and the saving of each as it changes.
import { SceneDocument } from "../document/document";
import * as database from "./database";
import type { Draft, Listing } from "./database";
import * as journal from "./journal";

export type Failure = "full" | "refused";

/** What the page must hear of. */
export interface LibraryHost {
  /** Saving has begun to fail. */
  failed(failure: Failure): void;
  /** Another tab had changed this scene, so it has been saved as a new one, with a new id. */
  forked(document: SceneDocument): void;
}

/** A scene that this tab has opened. */
interface Kept {
  /** Its latest state. */
  draft: Draft;
  saved: boolean;
  /** Its revision in the journal. */
  noted?: string;
  failure?: Failure;
}

export class Library {
  private stored: Listing[] = [];
  /** Documents stay here for the visit, so that coming back to one finds its undo steps. */
  private readonly kept = new Map<SceneDocument, Kept>();
  /** The database's work is done in the order that it was asked for. */
  private queue: Promise<unknown> = Promise.resolve();

  constructor(private readonly host: LibraryHost) {
    for (const draft of journal.drafts()) {
      const document = new SceneDocument(draft.text, draft.name);
      // Two tabs may each have left a draft of one scene.
      if (this.find(draft.id)) draft.id = draft.revision;
      this.kept.set(document, { draft, saved: false, noted: draft.revision });
    }
    this.saveAll();
    void this.refresh();
  }

  /** The last changed come first. */
  get scenes(): Listing[] {
    const unsaved = [...this.kept.values()].filter(({ saved }) => !saved).map(({ draft }) => draft);
    const byId = new Map([...this.stored, ...unsaved].map((scene) => [scene.id, scene]));
    return [...byId.values()].sort((a, b) => b.modified - a.modified);
  }

  /** Whether closing the page now would lose work. */
  get atRisk(): boolean {
    return [...this.kept.values()].some((kept) => !isSafe(kept));
  }

  /** A document has an id once it is one of the user's own. */
  idOf(document: SceneDocument): string | undefined {
    return this.kept.get(document)?.draft.id;
  }

  /** A draft in the journal is as good as saved, unless the database has refused the last one. */
  statusOf(id: string | undefined): "saved" | "saving" | Failure | undefined {
    const [, kept] = (id && this.find(id)) || [];
    return kept && (kept.failure ?? (isSafe(kept) ? "saved" : "saving"));
  }

  /** Saves a document as it is now, and makes it one of the user's own if it isn't. */
  keep(document: SceneDocument): void {
    const last = this.kept.get(document);
    const draft: Draft = {
      id: last?.draft.id ?? randomId(),
      name: document.name,
      text: document.text,
      modified: Date.now(),
      revision: randomId(),
      parents: last ? [...last.draft.parents, last.draft.revision] : [],
    };
    const kept = Object.assign(last ?? {}, { draft, saved: false }) as Kept;
    this.kept.set(document, kept);
    if (journal.note(draft)) {
      if (kept.noted) journal.strike(kept.noted);
      kept.noted = draft.revision;
    }
    void this.enqueue(() => this.save(document));
  }

  /** Tries again with whatever isn't saved. */
  saveAll(): void {
    for (const document of this.kept.keys()) void this.enqueue(() => this.save(document));
  }

  /** Reads the list again, as other tabs may have changed it. */
  refresh(): Promise<void> {
    return this.enqueue(async () => void (this.stored = await database.list().catch(() => this.stored)));
  }

  /** The latest of a scene, whichever tab wrote it. */
  open(id: string): Promise<SceneDocument | undefined> {
    return this.enqueue(async () => {
      const [known, kept] = this.find(id) ?? [];
      if (kept && !kept.saved) return known;
      const stored = await database.read(id).catch(() => kept?.draft);
      if (stored?.revision === kept?.draft.revision) return known;
      if (known) this.kept.delete(known);
      if (!stored) return undefined;
      const document = new SceneDocument(stored.text, stored.name);
      this.kept.set(document, { draft: { ...stored, parents: [] }, saved: true });
      return document;
    });
  }

  /** A scene's text, without keeping it in memory. */
  async peek(id: string): Promise<string | undefined> {
    const [, kept] = this.find(id) ?? [];
    if (kept && !kept.saved) return kept.draft.text;
    return (await this.enqueue(() => database.read(id)).catch(() => undefined))?.text;
  }

  async remove(id: string): Promise<void> {
    await this.enqueue(async () => {
      const [document, kept] = this.find(id) ?? [];
      if (document) this.kept.delete(document);
      if (kept?.noted) journal.strike(kept.noted);
      // If this fails the scene stays in the list, which is the truth.
      await database.remove(id).catch(() => {});
    });
    // There may be room now.
    this.saveAll();
    await this.refresh();
  }

  private find(id: string): [SceneDocument, Kept] | undefined {
    return [...this.kept].find(([, { draft }]) => draft.id === id);
  }

  /** Writes the latest draft, so a burst of changes costs few writes. */
  private async save(document: SceneDocument): Promise<void> {
    const kept = this.kept.get(document);
    if (!kept || kept.saved) return;
    const { draft } = kept;
    let id: string;
    try {
      id = await database.write(draft);
    } catch (error) {
      const failure = error instanceof DOMException && error.name === "QuotaExceededError" ? "full" : "refused";
      if (failure !== kept.failure) this.host.failed(failure);
      kept.failure = failure;
      return;
    }
    const { name, modified, revision } = draft;
    this.stored = [...this.stored.filter((scene) => scene.id !== id), { id, name, modified, revision }];
    kept.failure = undefined;
    kept.saved = kept.draft === draft;
    if (kept.saved) draft.parents = [];
    if (kept.saved && kept.noted) journal.strike(kept.noted);
    if (id === draft.id) return;
    kept.draft.id = id;
    this.host.forked(document);
  }

  private enqueue<T>(job: () => Promise<T>): Promise<T> {
    const done = this.queue.then(job);
    this.queue = done.catch(() => {});
    return done;
  }
}

function isSafe({ draft, saved, noted }: Kept): boolean {
  return saved || noted === draft.revision;
}

export const isFailure = (status: string | undefined): status is Failure => status === "full" || status === "refused";

/** `crypto.randomUUID` is missing on a page that is served without TLS, as on a school's own network. */
function randomId(): string {
  return crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
}
