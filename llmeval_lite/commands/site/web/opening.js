// Shows a lesson's opening at once, over the place where JupyterLab is being put together.

const cover = document.getElementById("ll-opening");
const path = new URLSearchParams(location.search).get("path");
const opening = [...document.querySelectorAll("template")].find(({ dataset }) => dataset.path === path);
if (opening) cover.prepend(opening.content);

const LONGEST_WAIT = 5000; // milliseconds, once JupyterLab is up: a learner's copy may have no text
const awaited = opening ? ".jp-RenderedMarkdown > *, .jp-Dialog" : "#main";
let upSince;

const watching = setInterval(() => {
  if (document.querySelector(".jp-Notebook, .jp-Launcher")) upSince ??= performance.now();
  if (document.querySelector(awaited) || performance.now() - upSince > LONGEST_WAIT) {
    clearInterval(watching);
    cover.remove();
  }
}, 100);
