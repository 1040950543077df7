// The user's scenes in IndexedDB. docs/playground.md describes what is stored.
import { openDB, type DBSchema, type IDBPDatabase } from "idb";

/** Of everything that is stored about scenes. A playground leaves what a later one wrote alone. */
export const VERSION = 1;

/** What the gallery needs of a scene. Its text is apart, as it may be many megabytes. */
export interface Listing {
  id: string;
  name: string;
  /** In milliseconds since 1970. */
  modified: number;
  /** New at every change. */
  revision: string;
}

/** A scene on its way to the database. */
export interface Draft extends Listing {
  text: string;
  /** The revisions that this one was made from, and so may replace. */
  parents: string[];
}

interface Schema extends DBSchema {
  scenes: { key: string; value: Listing };
  texts: { key: string; value: string };
}

let connection: Promise<IDBPDatabase<Schema>> | undefined;

async function connect(): Promise<IDBPDatabase<Schema>> {
  connection ??= openDB<Schema>("carom", VERSION, {
    upgrade(database) {
      database.createObjectStore("scenes", { keyPath: "id" });
      database.createObjectStore("texts");
    },
    // A later playground in another tab is waiting to upgrade.
    blocking(_, __, { target }) {
      (target as IDBDatabase).close();
      connection = undefined;
    },
    terminated: () => (connection = undefined),
  });
  try {
    return await connection;
  } catch (error) {
    connection = undefined;
    throw error;
  }
}

export async function list(): Promise<Listing[]> {
  return (await connect()).getAll("scenes");
}

export async function read(id: string): Promise<(Listing & { text: string }) | undefined> {
  const both = (await connect()).transaction(["scenes", "texts"]);
  const [listing, text] = await Promise.all([both.objectStore("scenes").get(id), both.objectStore("texts").get(id)]);
  return listing && text !== undefined ? { ...listing, text } : undefined;
}

/**
 * Stores a draft, and returns the id that it is stored under. If another tab has changed the scene meanwhile, the draft
 * becomes a scene of its own, with its revision for an id. Storing a draft twice is the same as storing it once.
 */
export async function write({ id, name, modified, revision, text, parents }: Draft): Promise<string> {
  const both = (await connect()).transaction(["scenes", "texts"], "readwrite");
  const put = async () => {
    const stored = await both.objectStore("scenes").get(id);
    if (stored && stored.revision !== revision && !parents.includes(stored.revision)) id = revision;
    await both.objectStore("texts").put(text, id);
    await both.objectStore("scenes").put({ id, name, modified, revision });
  };
  await Promise.all([put(), both.done]);
  return id;
}

export async function remove(id: string): Promise<void> {
  const both = (await connect()).transaction(["scenes", "texts"], "readwrite");
  await Promise.all([both.objectStore("scenes").delete(id), both.objectStore("texts").delete(id), both.done]);
}
