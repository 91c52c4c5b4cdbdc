// Keys pressed in a card (a view or a question) belong to the card, not to the notebook.

const CARD = ".jp-Notebook .ll-card";

/** Then the key is the input method's, to finish or drop a letter. Safari gives only the code. */
const isComposing = (event) => event.isComposing || event.keyCode === 229;

export function handleKeysInCards(notebooks) {
  let card = null; // the one that the learner is in

  function enter({ target }) {
    card = target.closest?.(CARD) ?? null;
  }

  /** A picture or a slider's track takes no focus when pressed, so its card does. */
  function takeFocus() {
    if (!card || card.contains(document.activeElement)) return;
    card.tabIndex = -1;
    card.focus({ preventScroll: true });
  }

  /** Running the card's cell again would undo what the learner did in it, so only move on. */
  function leave(event) {
    if (isComposing(event)) return;
    const step = event.key === "Enter" && event.shiftKey ? 1 : event.key === "Escape" ? 0 : null;
    if (step === null || !card?.isConnected) return;
    const notebook = notebooks.find((panel) => panel.node.contains(card))?.content;
    if (!notebook) return;
    event.preventDefault();
    event.stopPropagation();
    notebook.deselectAll();
    notebook.activeCellIndex = notebook.widgets.findIndex((cell) => cell.node.contains(card)) + step;
    notebook.activeCell.node.focus({ preventScroll: true });
    notebook.scrollToItem(notebook.activeCellIndex, "smart");
  }

  /** JupyterLab listens on the document, where B adds a cell and Ctrl+Backspace merges two. */
  function keepFromNotebook(event) {
    const isShortcut = (event.ctrlKey || event.metaKey) && event.key !== "Backspace";
    if (event.target.closest(CARD) && !isShortcut) event.stopPropagation();
  }

  const first = { capture: true };
  document.addEventListener("focusin", enter, first);
  document.addEventListener("pointerdown", enter, first);
  document.addEventListener("pointerdown", takeFocus, first);
  document.addEventListener("keydown", leave, first);
  document.body.addEventListener("keydown", keepFromNotebook);
}
