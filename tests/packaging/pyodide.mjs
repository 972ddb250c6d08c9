// Runs a Python module in Pyodide: node pyodide.mjs INSTALLED_IN MODULE [ARGUMENT...]
// It sees only the folders on PYTHONPATH.

import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";

const [installedIn, module, ...args] = process.argv.slice(2);
const runtime = pathToFileURL(join(installedIn, "node_modules/pyodide/pyodide.mjs"));
const { loadPyodide } = await import(runtime);
const pyodide = await loadPyodide();

const folders = [join(installedIn, "packages"), ...process.env.PYTHONPATH.split(delimiter)];
const mountPoints = folders.map((folder, index) => {
  pyodide.mountNodeFS(`/mounts/${index}`, folder);
  return `/mounts/${index}`;
});
pyodide.runPython(`
import runpy, sys
sys.dont_write_bytecode = True
sys.argv[1:] = ${JSON.stringify(args)}
sys.path += ${JSON.stringify(mountPoints)}
runpy.run_module(${JSON.stringify(module)}, run_name="__main__")
`);
