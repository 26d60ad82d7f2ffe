// Starts the wasm module this worker is named after, and answers each message in order with its `answer`.
// The query names the release, so no cache can pair files of two releases.
importScripts(`${self.name}.js${location.search}`);
const ready = wasm_bindgen({ module_or_path: `${self.name}_bg.wasm${location.search}` });
ready.catch(reportError);

function answer(question) {
  try {
    return wasm_bindgen.answer(...question);
  } catch {
    // The module has crashed, and the page replaces this worker.
    return false;
  }
}

self.onmessage = async ({ data }) => {
  await ready;
  postMessage(answer(data));
};
