// Each move of a slider keeps the kernel busy for a moment. To say so, JupyterLab redraws its
// toolbar, status bar and tab icon twice, which flickers and holds up the picture.

const OPTION = "untracked_message_types"; // JupyterLab shows no status for these
const QUICK_VIEW = ".ll-card:has(.ll-screen):not(.ll-own-function)";

/** Leave widgets' messages out of the kernel's status, but only while the learner is in a view. */
export function hideBusyInViews(notebooks, PageConfig) {
  const usual = JSON.parse(PageConfig.getOption(OPTION) || "[]");
  const isBusy = (panel) => panel.sessionContext.session?.kernel?.status === "busy";

  function choose({ target }) {
    // A kernel that is shown as busy must be heard to finish, or it would be shown so for ever.
    const hide = target.closest?.(QUICK_VIEW) && !notebooks.find(isBusy);
    PageConfig.setOption(OPTION, JSON.stringify(hide ? [...usual, "comm_msg"] : usual));
  }

  for (const act of ["pointerdown", "keydown"]) window.addEventListener(act, choose, { capture: true });
}
