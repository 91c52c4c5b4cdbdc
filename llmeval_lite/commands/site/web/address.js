// Keeps the open file in the address, so that a reload, a bookmark or a copied link comes back to it.
// JupyterLite takes ?path= out once it has opened the file.

let path = new URLSearchParams(location.search).get("path");

function showPath() {
  if (!path) return;
  const search = `?path=${path.split("/").map(encodeURIComponent).join("/")}`;
  history.replaceState(history.state, "", search + location.hash);
}

const waiting = setInterval(() => {
  if (!window.jupyterapp) return;
  clearInterval(waiting);
  jupyterapp.restored.then(showPath);
  jupyterapp.shell.currentPathChanged.connect((_, { newValue }) => {
    path = newValue || path; // the launcher has none
    showPath();
  });
}, 100);
