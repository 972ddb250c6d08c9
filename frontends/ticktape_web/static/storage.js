/**
 * Keeps a folder of Python's file system, which is in memory, in IndexedDB.
 *
 * Every tab has its own copy of the folder. A stored file carries a revision, so a tab notices
 * when another has written it meanwhile. A file that is precious is then stored beside the
 * other's, under a numbered name; of any other, the last one written counts.
 */

/** @typedef {{name: string, data: Uint8Array, date: number, revision: number}} Stored */
/** @typedef {{name: string, revision: number, stamp: string}} Known a file as last stored */

const STORE = "files";
const OPENING_MS = 4000; // Safari has been known never to answer.
const RETRY_MS = 3000;

export class Mirror {
  /** @type {Map<string, Known>} by the file's path in this tab */
  #known = new Map();
  /** @type {Promise<IDBDatabase> | null} */
  #database = null;
  #queue = Promise.resolve();
  #waiting = 0;
  #failedAt = -Infinity;
  #files;
  #root;
  #precious;
  #unstored;
  #tabs;

  /** The name of the error that keeps files from being stored, or nothing. */
  trouble = "";

  /**
   * @param {PythonFiles} files
   * @param {string} root
   * @param {{precious?: RegExp, unstored?: RegExp}} [kinds] matched against paths
   */
  constructor(files, root, { precious = /^$/, unstored = /^$/ } = {}) {
    this.#files = files;
    this.#root = root;
    this.#precious = precious;
    this.#unstored = unstored;
    this.#tabs = new BroadcastChannel(`ticktape${root}`);
    files.mkdirTree(root);
  }

  /** @param {number} everyMs */
  keepSaving(everyMs) {
    setInterval(() => {
      if (!this.#waiting && performance.now() > this.#failedAt + RETRY_MS) this.save();
    }, everyMs);
  }

  followOtherTabs() {
    this.#tabs.onmessage = ({ data }) => this.load(data);
  }

  /**
   * Take what others have stored, except over a file that this tab is writing.
   * @param {string[]} [names] all, if none are given
   */
  load(names) {
    return this.#inTurn(async (database) => {
      const store = database.transaction(STORE).objectStore(STORE);
      /** @type {(Stored | undefined)[]} */
      const found = await (names
        ? Promise.all(names.map((name) => done(store.get(name))))
        : done(store.getAll()));
      const stored = new Map(found.flatMap((one) => (one ? [[one.name, one]] : [])));
      for (const [path, { name, revision, stamp }] of this.#known) {
        const file = stored.get(name);
        stored.delete(name);
        if ((names && !names.includes(name)) || file?.revision === revision) continue;
        if (this.#stampOf(path) !== stamp || this.#isOpen(path)) continue;
        if (file) this.#take(path, file);
        else this.#drop(path);
      }
      for (const file of stored.values()) await this.#takeNew(file);
    });
  }

  /** Store what has changed, all or nothing: a renamed file is never lost between its names. */
  save() {
    return this.#inTurn(async (database) => {
      const stamps = new Map(this.#walk(this.#root));
      const changed = [...stamps].filter(([path, stamp]) => this.#known.get(path)?.stamp !== stamp);
      const gone = [...this.#known].filter(([path]) => !stamps.has(path));
      if (!changed.length && !gone.length) return;
      const contents = changed.map(([path]) => this.#read(path));
      const transaction = database.transaction(STORE, "readwrite");
      const store = transaction.objectStore(STORE);
      const known = new Map(this.#known);
      const written = (async () => {
        for (const [path, { name, revision }] of gone) {
          known.delete(path);
          if ((await done(store.get(name)))?.revision === revision) store.delete(name);
        }
        for (const [index, [path, stamp]] of changed.entries()) {
          known.set(path, { ...(await this.#put(store, path, contents[index])), stamp });
        }
      })();
      written.catch(() => transaction.error || transaction.abort());
      await Promise.all([written, committed(transaction)]);
      this.#known = known;
      this.trouble = "";
      const names = [...gone, ...changed.map(([path]) => [path, known.get(path)])];
      this.#tabs.postMessage(names.map(([, one]) => /** @type {Known} */ (one).name));
    });
  }

  /**
   * @param {IDBObjectStore} store
   * @param {string} path
   * @param {{data: Uint8Array, date: number}} content
   */
  async #put(store, path, content) {
    const known = this.#known.get(path);
    let name = known?.name ?? path;
    if (this.#precious.test(path)) {
      /** @type {Stored | undefined} */
      const other = await done(store.get(name));
      if (other && other.revision !== known?.revision && !isSame(other.data, content.data)) {
        name = await freeName(path, (one) => done(store.count(one)));
      }
    }
    const revision = Math.random();
    store.put({ name, revision, ...content });
    return { name, revision };
  }

  /** @param {Stored} file one that no file of this tab stands for */
  async #takeNew(file) {
    const isTaken = (/** @type {string} */ path) => this.#known.has(path) || !!this.#stampOf(path);
    if (!isTaken(file.name)) this.#take(file.name, file);
    else if (this.#precious.test(file.name)) {
      const isTwin = this.#stampOf(file.name) && isSame(this.#read(file.name).data, file.data);
      if (!isTwin) this.#take(await freeName(file.name, isTaken), file);
    }
  }

  /**
   * @param {string} path
   * @param {Stored} file
   */
  #take(path, { name, data, date, revision }) {
    this.#files.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    this.#files.writeFile(path, data, { canOwn: true });
    this.#files.utime(path, date, date);
    this.#known.set(path, { name, revision, stamp: this.#stampOf(path) });
  }

  /** @param {string} path */
  #drop(path) {
    this.#files.unlink(path);
    this.#known.delete(path);
  }

  /** @param {string} path */
  #read(path) {
    return { data: this.#files.readFile(path), date: Number(this.#files.stat(path).mtime) };
  }

  /** @param {string} path */
  #isOpen(path) {
    return this.#files.streams.some((stream) => stream?.path === path);
  }

  /**
   * @param {string} path
   * @returns {string} what changes when the file does, or nothing if there is no such file
   */
  #stampOf(path) {
    try {
      return stampOf(this.#files.lookupPath(path).node);
    } catch {
      return "";
    }
  }

  /**
   * @param {string} path
   * @param {FileNode} [folder]
   * @returns {Generator<[string, string]>} each file's path and stamp
   */
  *#walk(path, folder = this.#files.lookupPath(path).node) {
    for (const [name, node] of Object.entries(folder.contents)) {
      const inside = `${path}/${name}`;
      if (this.#unstored.test(inside)) continue;
      if (this.#files.isDir(node.mode)) yield* this.#walk(inside, node);
      else yield [inside, stampOf(node)];
    }
  }

  /** @param {(database: IDBDatabase) => Promise<void>} work */
  #inTurn(work) {
    this.#waiting += 1;
    this.#queue = this.#queue
      .then(async () => {
        this.#database ??= open(`ticktape${this.#root}`);
        await work(await this.#database);
      })
      .catch((error) => {
        this.#database?.then((database) => database.close()).catch(() => {});
        this.#database = null;
        this.#failedAt = performance.now();
        this.trouble = error?.name ?? "UnknownError";
      })
      .finally(() => {
        this.#waiting -= 1;
      });
    return this.#queue;
  }
}

/** @param {FileNode} node */
function stampOf({ id, mtime, usedBytes }) {
  return `${id} ${mtime} ${usedBytes}`;
}

/**
 * @param {Uint8Array} one
 * @param {Uint8Array} other
 */
function isSame(one, other) {
  return one.length === other.length && one.every((byte, at) => byte === other[at]);
}

/**
 * @param {string} path
 * @param {(path: string) => unknown} isTaken
 */
async function freeName(path, isTaken) {
  for (let number = 2; ; number += 1) {
    const name = path.replace(/(\.jsonl)?(\.gz)?$/i, ` (${number})$&`);
    if (!(await isTaken(name))) return name;
  }
}

/**
 * @param {string} name
 * @returns {Promise<IDBDatabase>}
 */
function open(name) {
  const request = indexedDB.open(name, 1);
  request.onupgradeneeded = () => request.result.createObjectStore(STORE, { keyPath: "name" });
  const late = new Promise((_, reject) => setTimeout(reject, OPENING_MS));
  return Promise.race([done(request), late]);
}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function done(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** @param {IDBTransaction} transaction */
function committed(transaction) {
  return new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
}
