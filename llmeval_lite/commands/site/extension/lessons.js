// The course's own files. The site always has them, and a learner's saved copy hides the site's.

import { correctSavedLessons, recordCourseCells } from "./corrections.js";
import { COURSE_FILES, editionOf, filled } from "./editions.js";
import { storedModels } from "./store.js";

const isCourseFile = (path) => COURSE_FILES.includes(path);
const isCourseFolder = (path) => COURSE_FILES.some((file) => file.startsWith(`${path}/`));

export async function attendLessons(app, notebooks, notifications) {
  const { contents } = app.serviceManager;
  const words = (path, key, blanks) => filled(editionOf(path).lessons[key], { name: path, ...blanks });

  /** As `llmeval-lite reset` does: the learner's copy becomes 01_confusion_matrix-mine-1.ipynb. */
  async function setAside(path) {
    // Saves take turns, so this also outwaits an autosave, which would write the old name again.
    const open = notebooks.find(({ context }) => context.path === path)?.context;
    if (open?.model.dirty) await open.save();
    const taken = new Set((await storedModels()).map((model) => model.path));
    if (!taken.has(path)) return notifications.info(words(path, "cannot_delete"), { autoClose: 8000 });
    let copy;
    for (let number = 1; !copy || taken.has(copy); number++) copy = path.replace(/\.\w+$/, `-mine-${number}$&`);
    await contents.rename(path, copy);
    notifications.info(words(path, "set_aside", { copy }), { autoClose: false });
  }

  // JupyterLite would erase the learner's copy, and go on listing the site's under the same name.
  const remove = contents.delete.bind(contents);
  contents.delete = async (path) => {
    if (isCourseFile(path)) await setAside(path);
    else if (isCourseFolder(path)) notifications.info(words(path, "cannot_delete"), { autoClose: 8000 });
    else await remove(path);
  };

  const corrected = new Set(await correctSavedLessons(isCourseFile).catch((error) => (console.error(error), [])));

  notebooks.widgetAdded.connect(async (_, { context }) => {
    await context.ready;
    const { path } = context;
    if (corrected.delete(path)) notifications.info(words(path, "corrected"), { autoClose: false });
    if (!isCourseFile(path) || (await recordCourseCells(context))) return;
    async function openNewest() {
      // Otherwise the newest version would join the copy's session, and follow it to its new name.
      await app.serviceManager.sessions.stopIfNeeded(path);
      await setAside(path);
      await app.commands.execute("docmanager:open", { path });
    }
    const actions = [{ label: words(path, "open_newest"), callback: openNewest }];
    notifications.info(words(path, "cannot_correct"), { autoClose: false, actions });
  });
}
