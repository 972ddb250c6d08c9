/** The part of Pyodide's interface that is used here. */

interface FileNode {
  id: number;
  mode: number;
  mtime: number;
  usedBytes: number;
  contents: Record<string, FileNode>;
}

interface PythonFiles {
  streams: ({ path: string } | null)[];
  isDir(mode: number): boolean;
  lookupPath(path: string): { node: FileNode };
  mkdirTree(path: string): void;
  readFile(path: string): Uint8Array;
  stat(path: string): { mtime: Date };
  unlink(path: string): void;
  utime(path: string, readMs: number, changedMs: number): void;
  writeFile(path: string, data: Uint8Array, options?: { canOwn: boolean }): void;
}

interface Pyodide {
  FS: PythonFiles;
  // biome-ignore lint/suspicious/noExplicitAny: a Python module has no type here.
  pyimport(name: string): any;
  toPy(value: unknown): { destroy(): void };
  registerJsModule(name: string, module: object): void;
}
