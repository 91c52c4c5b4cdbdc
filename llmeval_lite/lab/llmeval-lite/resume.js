// Coming back to a lesson whose cells ran in a kernel that has gone.

import { hasRun } from "./place.js";
import { showStills } from "./stills.js";
import { say } from "./words.js";

// With this tag, the kernel goes on to the next cell after an error.
const PAST_ERRORS = { tags: ["raises-exception"] };

/** Such a cell may never end. */
function wasInterrupted(cell) {
  return cell.model.outputs.toJSON().some((output) => output.ename === "KeyboardInterrupt");
}

function makeBanner(Widget, model, onPress) {
  const banner = new Widget();
  const text = document.createElement("span");
  const button = document.createElement("button");
  text.textContent = say(model, "paused");
  button.textContent = say(model, "resume");
  button.addEventListener("click", onPress);
  banner.addClass("ll-resume");
  banner.node.setAttribute("role", "status");
  banner.node.append(text, button);
  banner.hide();
  return banner;
}

export class Resumer {
  #panel;
  #place;
  #CodeCell;
  #banner;
  #forgotten = new Set(); // cells that the learner ran, but not in this kernel

  constructor(panel, place, { CodeCell, Widget }) {
    this.#panel = panel;
    this.#place = place;
    this.#CodeCell = CodeCell;
    this.#banner = makeBanner(Widget, panel.model, () => this.#resume());
    panel.contentHeader.addWidget(this.#banner);
    panel.sessionContext.kernelChanged.connect(() => this.takeStock(), panel);
    panel.sessionContext.statusChanged.connect((_, status) => {
      if (status === "restarting" || status === "autorestarting") this.#forgetAll();
    }, panel);
    if (!this.#isSolution) panel.revealed.then(() => place.show());
    this.takeStock();
  }

  get #kernel() {
    return this.#panel.sessionContext.session?.kernel;
  }

  get #code() {
    return this.#panel.content.widgets.filter((cell) => cell.model.type === "code");
  }

  /** A solution comes with every cell run, though not by the learner. */
  get #isSolution() {
    return this.#panel.context.path.split("/").at(-2) === "solutions";
  }

  /** Ask the kernel what it holds. After a reload of the page, that is everything. */
  async takeStock() {
    const kernel = this.#kernel;
    if (!kernel) return this.#awaitKernel();
    const cells = this.#code.filter(hasRun);
    this.#forgotten = new Set(cells);
    const replies = await Promise.all([
      kernel.requestExecute({ code: "", silent: true, store_history: false }).done,
      kernel.requestCommInfo({ target_name: "jupyter.widget" }),
    ]).catch(() => null); // the kernel has gone, and a signal will say so
    if (!replies || this.#panel.isDisposed) return;
    const [{ execution_count: cellsRun }, { comms }] = replies.map((reply) => reply.content);
    const waiting = cells.filter((cell) => this.#forgotten.has(cell) && !cell.isDisposed);
    this.#forgotten = new Set(waiting.filter((cell) => cell.model.executionCount > cellsRun));
    showStills(this.#panel.model, waiting, comms);
    this.#updateBanner();
  }

  async #awaitKernel() {
    await this.#panel.sessionContext.ready;
    if (!this.#kernel && !this.#panel.isDisposed) this.#forgetAll();
  }

  #forgetAll() {
    this.#forgotten = new Set(this.#code.filter(hasRun));
    showStills(this.#panel.model, this.#code);
    this.#updateBanner();
  }

  /** Called just before a cell is sent to run, so the cells above it reach the kernel first. */
  catchUpTo(cell) {
    if (!this.#kernel) return;
    this.#runAgain(this.#code.slice(0, this.#code.indexOf(cell)));
    this.#forgotten.delete(cell);
    this.#updateBanner();
  }

  async #resume() {
    const { sessionContext, content, model } = this.#panel;
    const index = this.#place.index; // running a cell clears its count, which this may rest on
    if (!this.#kernel) await sessionContext.changeKernel({ name: model.defaultKernelName });
    this.#runAgain(this.#code);
    this.#updateBanner();
    await this.#place.show(index);
    content.activate();
  }

  #runAgain(cells) {
    for (const cell of cells) {
      if (!this.#forgotten.delete(cell) || wasInterrupted(cell)) continue;
      // It fails only if the kernel stops, which JupyterLab reports.
      this.#CodeCell.execute(cell, this.#panel.sessionContext, PAST_ERRORS).catch(() => {});
    }
  }

  #updateBanner() {
    const upToPlace = this.#panel.content.widgets.slice(0, this.#place.index + 1);
    const paused = upToPlace.some((cell) => this.#forgotten.has(cell));
    this.#banner.setHidden(!paused || this.#isSolution);
  }
}
