// What the site adds to the course's extension. It is served from one folder with that.

import { editionOf } from "./editions.js";
import { attendKernels } from "./kernels.js";
import { makePlugin as makeCoursePlugin } from "./plugin.js";
import { downloadButton } from "./work.js";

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
    },
  };
  return [await makeCoursePlugin(sharedPackage), sitePlugin];
}
