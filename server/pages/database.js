// IndexedDB, for what localStorage cannot hold: many receipts, and a key that no script can read out.

/**
 * A database with one store. It gives a function that makes one request, and waits until that is stored.
 * @param {string} name @param {string} store @param {IDBObjectStoreParameters} [keyed]
 */
export function database(name, store, keyed) {
  /** @type {Promise<IDBDatabase> | undefined} */
  let opened;
  /** @template T @param {IDBTransactionMode} mode @param {(store: IDBObjectStore) => IDBRequest<T>} ask @returns {Promise<T>} */
  return async function inStore(mode, ask) {
    opened ??= new Promise((resolve, reject) => {
      const opening = indexedDB.open(name);
      opening.onupgradeneeded = () => opening.result.createObjectStore(store, keyed);
      opening.onsuccess = () => resolve(opening.result);
      opening.onerror = reject;
    });
    const transaction = (await opened).transaction(store, mode);
    const request = ask(transaction.objectStore(store));
    return new Promise((resolve, reject) => {
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = reject;
    });
  };
}
