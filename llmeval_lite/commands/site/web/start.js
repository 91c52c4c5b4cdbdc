// Starts Python and JupyterLab side by side, in the language of the notebook that the address names,
// and tells the learner how that is going.

const ROOT = new URL("..", location).pathname;
const settings = document.getElementById("jupyter-config-data");
const config = JSON.parse(settings.textContent, (key, value) =>
  key.endsWith("Url") && value.startsWith("./") ? ROOT + value.slice(2) : value,
);
const path = new URLSearchParams(location.search).get("path") ?? "";
const editions = JSON.parse(document.getElementById("editions").textContent);
const edition = editions.findLast(({ folder }) => path.startsWith(folder));
const notice = document.getElementById("ll-loading");

/** `state` is a key of the [loading] words, or "ready". A failure stays until the page is reloaded. */
function tell(state, cause = "") {
  if (notice.dataset.state === "failed") return;
  notice.dataset.state = state;
  notice.querySelector("span").textContent = edition.words[state] ?? "";
  notice.querySelector("small").textContent = cause;
}

const BrowserWorker = Worker;
const starting = new Set();

function startPython() {
  const worker = new BrowserWorker(config.pythonWorkerUrl, { type: "module" });
  starting.add(worker);
  notice.querySelector("progress").value = 0.05;
  tell("python");
  const settle = () => starting.delete(worker) && starting.size === 0 && tell("ready");
  worker.addEventListener("error", ({ message }) => starting.has(worker) && tell("failed", message));
  worker.addEventListener("message", ({ data }) => {
    if (data?.python === "loading") notice.querySelector("progress").value = data.share;
    if (data?.python === "ready") settle();
    if (data?.python === "failed") tell("failed", data.cause);
  });
  worker.terminate = () => (settle(), BrowserWorker.prototype.terminate.call(worker));
  return worker;
}

/** JupyterLab asks for a kernel's worker only once it has drawn the notebook. The first is waiting. */
function supplyKernelWorkers() {
  const spare = [startPython()];
  window.Worker = function (script, options) {
    if (!String(script).includes("/pyodide-kernel-extension/")) {
      return new BrowserWorker(script, options);
    }
    const worker = spare.pop() ?? startPython();
    worker.postMessage(String(script));
    return worker;
  };
}

/** The lessons and their index keep their names, so a copy that the browser has may be outdated. */
function alwaysAskForLessons() {
  const browserFetch = fetch;
  window.fetch = (resource, options) => {
    const { pathname } = new URL(resource.url ?? resource, location);
    const mayChange = ["files/", "api/contents/"].some((part) => pathname.startsWith(ROOT + part));
    return browserFetch(resource, mayChange ? { ...options, cache: "no-cache" } : options);
  };
}

function startJupyterLab() {
  config.contentsStorageName = `llmeval-lite 1 ${ROOT}`; // the store's version, and whose it is
  config.settingsOverrides["@jupyterlab/translation-extension:plugin"] = { locale: edition.locale };
  settings.textContent = JSON.stringify(config);
  const script = document.createElement("script");
  script.src = `${ROOT}build/lab/bundle.js?${config.appVersion}`;
  const tellOfLostScript = ({ target }) => target.matches?.("script") && tell("failed", target.src);
  document.head.addEventListener("error", tellOfLostScript, { capture: true });
  document.head.append(script);
}

document.documentElement.lang = edition.code;
document.querySelector("#ll-opening footer").textContent = edition.words.opening;
supplyKernelWorkers();
alwaysAskForLessons();
startJupyterLab();
