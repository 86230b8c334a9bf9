// Saves and restores an origin's IndexedDB, in the layout of Playwright's storage state. This entry
// point runs in an empty page of that origin.

import { decode, type Encoded, encode } from "./values.ts";

interface Keyed {
  name: string;
  keyPath?: string;
  keyPathArray?: string[];
}

interface Row {
  key?: unknown;
  keyEncoded?: Encoded;
  value?: unknown;
  valueEncoded?: Encoded;
}

interface Store extends Keyed {
  autoIncrement: boolean;
  indexes: (Keyed & IDBIndexParameters)[];
  records: Row[];
}

interface Database {
  name: string;
  version: number;
  stores: Store[];
}

/** How many milliseconds an open page gets to let go of a database. */
const PATIENCE = 2000;

function finished<T>(request: IDBRequest<T>) {
  return new Promise<T>((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

function keyed({ name, keyPath }: IDBObjectStore | IDBIndex): Keyed {
  return Array.isArray(keyPath)
    ? { name, keyPathArray: keyPath }
    : { name, keyPath: keyPath ?? undefined };
}

/** Whether JSON alone can spell the value, which every version of Playwright then reads. */
function isPlain(value: Encoded): boolean {
  if (!Array.isArray(value)) return typeof value !== "object";
  return ["a", "o"].includes(value[0]) && value.every(isPlain);
}

async function save() {
  const [databases, skipped] = [[] as Database[], new Set<string>()];
  for (const { name = "" } of await indexedDB.databases()) {
    const database = await finished(indexedDB.open(name));
    const stores: Store[] = [];
    for (const storeName of database.objectStoreNames) {
      const store = database.transaction(storeName).objectStore(storeName);
      const indexes = [...store.indexNames]
        .map((it) => store.index(it))
        .map((it) => ({ ...keyed(it), unique: it.unique, multiEntry: it.multiEntry }));
      const [keys, values] = await Promise.all([
        finished(store.getAllKeys()),
        finished(store.getAll()),
      ]);
      const records: Row[] = [];
      for (const [at, value] of values.entries()) {
        try {
          const keyEncoded = store.keyPath === null ? await encode(keys[at]) : undefined;
          const valueEncoded = await encode(value);
          records.push(
            isPlain(valueEncoded) ? { keyEncoded, value } : { keyEncoded, valueEncoded },
          );
        } catch (error) {
          skipped.add(`a record of ${name}/${storeName} holds a ${(error as Error).message}`);
        }
      }
      stores.push({ ...keyed(store), autoIncrement: store.autoIncrement, indexes, records });
    }
    databases.push({ name, version: database.version, stores });
    database.close();
  }
  return { databases, skipped: [...skipped] };
}

/** Opens the database at the saved version or a later one, with any stores that it lacked. */
async function open({ name, version, stores }: Database) {
  const present = (await indexedDB.databases()).find((it) => it.name === name)?.version ?? 0;
  const opening = indexedDB.open(name, Math.max(version, present));
  opening.onupgradeneeded = () => {
    for (const { name, keyPath, keyPathArray, autoIncrement, indexes } of stores) {
      if (opening.result.objectStoreNames.contains(name)) continue;
      const options = { keyPath: keyPathArray ?? keyPath, autoIncrement };
      const store = opening.result.createObjectStore(name, options);
      for (const it of indexes ?? [])
        store.createIndex(it.name, it.keyPathArray ?? it.keyPath ?? "", it);
    }
  };
  const blocked = new Promise<never>((_, reject) => {
    const inUse = new Error(`an open page is using the database ${name}; close it first`);
    opening.onblocked = () => setTimeout(reject, PATIENCE, inUse);
  });
  return Promise.race([finished(opening), blocked]);
}

async function restore(databases: Database[]) {
  for (const saved of databases) {
    const database = await open(saved);
    for (const { name, records } of saved.stores) {
      const transaction = database.transaction(name, "readwrite");
      for (const { key, keyEncoded, value, valueEncoded } of records) {
        const own = keyEncoded === undefined ? key : decode(keyEncoded);
        const held = valueEncoded === undefined ? value : decode(valueEncoded);
        transaction.objectStore(name).put(held, own as IDBValidKey | undefined);
      }
      await new Promise((resolve, reject) => {
        transaction.oncomplete = resolve;
        transaction.onabort = () => reject(transaction.error);
      });
    }
    database.close();
  }
}

/** Restores these databases, or with null gives those that there are. */
export function main(databases: Database[] | null) {
  return databases ? restore(databases) : save();
}
