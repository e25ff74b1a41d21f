// Runs the app on Pyodide. The first message starts it, and each later one is a request.
// A request is answered only after its changes are stored in IndexedDB.

import { DATA, openDataFolder } from "./data_folder.js";
import { hasRoom, Overtaken } from "./database.js";

const UNPACK = `
import lzma, sys
from pathlib import Path
from zipfile import ZipFile

for packed in (Path("/libraries.zip"), Path("/app.zip")):
    packed.write_bytes(lzma.decompress(packed.read_bytes()))
for archive in (Path("/extensions.zip"), Path("/app.zip")):
    ZipFile(archive).extractall("/app")
    archive.unlink()
sys.path[:0] = ["/app", "/libraries.zip"]
`;

const GLUE = `
import gc
from pyodide.ffi import to_js

# Imports leave little garbage, so collecting it would only slow the start.
gc.disable()
from scorekeeper.pocket.bridge import Bridge

def start(*arguments):
    global bridge
    bridge = Bridge(*arguments)
    gc.freeze()
    gc.enable()

def answer(method, path, headers, body, is_full):
    return to_js(bridge.answer(method, path, headers.to_py(), body.to_bytes(), is_full))

def not_stored(path):
    return to_js(bridge.not_stored(path))

def checkpoint():
    return bridge.checkpoint()
`;

// Exported for the benchmark, which reads the size of its memory.
export let python;
let dataFolder;
let folder;
let isFull;

function call(name, ...given) {
  return python.globals.get(name)(...given);
}

async function bytesAt(path) {
  const response = await fetch(new URL(path, folder));
  if (!response.ok) throw new Error(`${path} is missing.`);
  return new Uint8Array(await response.arrayBuffer());
}

async function start({ runtime, app, seed, ...settings }) {
  ({ folder, isFull } = settings);
  const indexURL = new URL(runtime, folder).href;
  const { loadPyodide } = await import(`${indexURL}pyodide.mjs`);
  const paths = [`${runtime}libraries.zip`, `${runtime}extensions.zip`, app];
  const archives = Promise.all(paths.map(bytesAt));
  python = await loadPyodide({ indexURL });
  postMessage({ step: 1 });
  for (const [index, bytes] of (await archives).entries()) {
    python.FS.writeFile(`/${paths[index].split("/").at(-1)}`, bytes, { canOwn: true });
  }
  python.runPython(UNPACK);
  postMessage({ step: 2 });
  python.runPython(GLUE);
  postMessage({ step: 3 });
  dataFolder = await openDataFolder(python.FS, folder);
  call("start", DATA, dataFolder.memory, JSON.stringify(seed));
  await dataFolder.store(call("checkpoint"));
  postMessage({ started: true });
}

async function serve({ method, path, headers, body }) {
  isFull &&= !(await hasRoom(folder));
  const answer = call("answer", method, path, headers, new Uint8Array(body), isFull);
  const memory = call("checkpoint");
  try {
    await dataFolder.store(memory);
  } catch (error) {
    if (error instanceof Overtaken) throw error;
    // Python's memory is now ahead of what is stored, so it has to start again from storage.
    return postMessage({ answer: call("not_stored", path), isFull: true });
  }
  postMessage({ answer }, [answer[2].buffer]);
}

addEventListener("message", async ({ data }) => {
  try {
    await (python ? serve(data) : start(data));
  } catch (error) {
    postMessage({ failure: `${error}`, isOvertaken: error instanceof Overtaken });
  }
});
