// What the site adds to the course's extension. It is served from one folder with that.

import { editionOf } from "./editions.js";
import { attendKernels } from "./kernels.js";
import { makePlugin as makeCoursePlugin } from "./plugin.js";
import { downloadButton } from "./work.js";

const ROOM_FOR_FILE_LIST = 900; // pixels of window

/** In a narrow window, the file list would leave the lesson no room. Its button brings it back. */
function foldFileListIfNarrow({ commands, shell }) {
  const fold = () => innerWidth < ROOM_FOR_FILE_LIST && shell.collapseLeft();
  shell.currentPathChanged.connect((_, { newValue: path }) => path && fold());
  commands.commandExecuted.connect(function afterLink(_, { id, result }) {
    if (id !== "docmanager:show-in-file-browser") return; // JupyterLite's last step for a link
    commands.commandExecuted.disconnect(afterLink);
    result.then(fold);
  });
}

export async function makePlugin(sharedPackage) {
  const { Notification } = await sharedPackage("@jupyterlab/apputils");
  const { IDocumentManager } = await sharedPackage("@jupyterlab/docmanager");
  const { IKernelSpecs } = await sharedPackage("@jupyterlite/services");
  const { Widget } = await sharedPackage("@lumino/widgets");

  const sitePlugin = {
    id: "llmeval-lite:site",
    autoStart: true,
    requires: [IKernelSpecs, IDocumentManager],
    async activate(app, kernelSpecs, documents) {
      await app.activatePlugin("@jupyterlite/pyodide-kernel-extension:kernel");
      attendKernels(app, kernelSpecs, (folder) =>
        Notification.error(editionOf(folder).work.not_kept, { autoClose: false }),
      );
      const node = downloadButton(app.shell, documents, Notification);
      app.shell.add(new Widget({ node }), "top", { rank: 1000 });
      foldFileListIfNarrow(app);
    },
  };
  return [await makeCoursePlugin(sharedPackage), sitePlugin];
}
