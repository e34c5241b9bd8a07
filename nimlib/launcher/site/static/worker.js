// Python, away from the page so that thinking never freezes it. worker.py is its other half.

const SIGALRM = 14;
const root = new URL("..", import.meta.url);
const failure = (kind) => Object.assign(new Error(kind), { kind });

// Each file was gzipped by the build, and gzip's own check catches one that is cut short.
async function download(address, cache, heard) {
  let response = await fetch(new URL(address, root), { cache });
  if (!response.ok) response = await fetch(new URL(address, root), { cache: "reload" }); // refusals are cached too
  if (!response.ok) throw failure(response.status === 404 ? "moved" : "download");
  const count = new TransformStream({
    transform(chunk, next) {
      heard(chunk.length);
      next.enqueue(chunk);
    },
  });
  return response.body.pipeThrough(count).pipeThrough(new DecompressionStream("gzip"));
}

async function downloadPython({ files, size }, cache) {
  let received = 0;
  const heard = (bytes) => postMessage({ progress: (received += bytes) / size });
  const get = async (name, type) => new Response(await download(files[name], cache, heard), { headers: { "Content-Type": type } });
  const address = async (name, type) => URL.createObjectURL(await (await get(name, type)).blob());
  const script = async (name) => import(await address(name, "text/javascript"));
  try {
    // Not compileStreaming: in Firefox, a page left in mid-download can block the next page's for good.
    const wasm = get("wasm", "application/wasm").then(async (response) => WebAssembly.compile(await response.arrayBuffer()));
    return await Promise.all([wasm, script("loader"), script("glue"), address("start", "application/zip")]);
  } catch (fault) {
    const isTooOld = fault instanceof WebAssembly.CompileError || fault instanceof SyntaxError;
    throw fault.kind ? fault : failure(isTooOld ? "old" : "download");
  }
}

// An import cannot wait for a promise.
function fetchNow(address) {
  const request = new XMLHttpRequest();
  request.open("GET", new URL(address, root), false);
  request.setRequestHeader("Cache-Control", "no-cache"); // or a copy that was cut short would stay so
  request.responseType = "arraybuffer";
  request.send();
  if (request.status !== 200) throw new Error("A part of Python could not be downloaded.");
  return new Uint8Array(request.response);
}

// Whether the host's content policy forbids something that starting Python needs.
async function isBlocked() {
  const blob = URL.createObjectURL(new Blob([], { type: "text/javascript" }));
  const emptyModule = new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0]);
  const tries = await Promise.allSettled([import(blob), fetch(blob), WebAssembly.compile(emptyModule)]);
  return tries.some(({ status }) => status === "rejected");
}

async function load({ settings, cache, avoidsWasmGc }) {
  globalThis.nimlibAvoidsWasmGc = avoidsWasmGc; // read by the lines that pyodide.py adds to Pyodide
  const [module, { loadPyodide }, glue, stdLibURL] = await downloadPython(settings, cache);
  return new Promise((loaded, failed) => {
    // Pyodide would fetch its WebAssembly itself, and wait for ever if that failed.
    WebAssembly.instantiateStreaming = (_, imports) =>
      WebAssembly.instantiate(module, imports).then((instance) => ({ module, instance }), failed);
    const parts = { stdLibURL, createPyodideModule: glue.default, lockFileContents: settings.lock };
    loadPyodide({ ...parts, indexURL: "data:,", env: { PYTHONHASHSEED: "0" }, stdout() {} }).then(loaded, failed);
  });
}

// Running Python keeps reading this buffer for a signal's number, so a getter makes it a timer.
function setTimer(pyodide, seconds) {
  let due = performance.now() + 1000 * seconds;
  const buffer = {
    get 0() {
      if (performance.now() < due) return 0;
      due = performance.now() + 1000 * seconds;
      return SIGALRM;
    },
    set 0(_cleared) {},
  };
  pyodide.setInterruptBuffer(seconds ? buffer : undefined);
}

function open(pyodide, settings) {
  const python = pyodide.pyimport("nimlib.launcher.site.worker");
  const fetchZip = (name) => pyodide.FS.writeFile(`/${name}.zip`, fetchNow(settings.zips[name]));
  const page = python.start(JSON.stringify(settings), fetchZip, (seconds) => setTimer(pyodide, seconds));
  return { pyodide, python, page };
}

function close({ pyodide, python, page }) {
  page.destroy();
  python.forget_page();
  python.destroy();
  return pyodide;
}

function qrCode(python, link) {
  try {
    return python.qr_code(link);
  } catch {
    return null; // the link is too long, or segno could not be downloaded
  }
}

function answer({ python, page }, { activity, message, link, cell, code }) {
  if (cell) return { finished: page.run(cell, code, (output) => postMessage({ output: JSON.parse(output) })) };
  if (link) return { picture: qrCode(python, link) };
  const effect = message && JSON.parse(page.receive(activity, JSON.stringify(message)));
  return { effect, view: page.view(activity) };
}

let started;
let hasFailed = false; // after which an answer would be taken for the answer to the question that failed
onmessage = async ({ data }) => {
  try {
    if (data.settings) {
      started = (started?.then(close) ?? load(data)).then((pyodide) => open(pyodide, data.settings));
      await started;
      postMessage({ ready: true });
    } else {
      const running = await started;
      if (!hasFailed) postMessage({ answer: answer(running, data) });
    }
  } catch (fault) {
    hasFailed = true;
    console.error(fault);
    postMessage({ failure: (await isBlocked()) ? "blocked" : (fault.kind ?? "stopped") });
  }
};
