// Run packing.py on Pyodide, with the folders that pyodide.py names.
import { loadPyodide } from "./pyodide.mjs";

try {
  // Byte code is smaller without the columns that tracebacks point at.
  const env = { PYTHONHASHSEED: "0", PYTHONDONTWRITEBYTECODE: "1", PYTHONNODEBUGRANGES: "1" };
  // Left to find its own folder, Pyodide drops any brackets from the path.
  const pyodide = await loadPyodide({ env, indexURL: process.cwd(), stdLibURL: "lean.zip" });
  for (const [inside, root] of Object.entries(JSON.parse(process.argv[2]))) pyodide.mountNodeFS(inside, root);
  pyodide.runPython(`
import sys
sys.path += ["/sources", "/course"]
from nimlib.launcher.site import packing
packing.main()`);
} catch (fault) {
  console.error(fault.message.trim().split("\n").slice(-4).join("\n"));
  process.exit(1);
}
