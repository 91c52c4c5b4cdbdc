// Saves a lesson soon after the learner works in it, so that `start` and `reset` see that work,
// and loads it again when `reset` has replaced the file.

import { say } from "./words.js";

const LOOK_EVERY = 2000; // milliseconds, as are the next two
const PAUSE_BEFORE_SAVING = 1000;
const CLOCK_MARGIN = 500; // as JupyterLab allows between two times of one save

export class Saver {
  static #ofContext = new WeakMap();
  #context;
  #documents;
  #notifications;
  #save;
  #onReload = new Map();
  #queue = Promise.resolve();
  #workedAt = null;

  /** Two tabs on one notebook share its context, and must share its saver. */
  static of(context, documents, notifications) {
    if (!Saver.#ofContext.has(context)) {
      Saver.#ofContext.set(context, new Saver(context, documents, notifications));
    }
    return Saver.#ofContext.get(context);
  }

  constructor(context, documents, notifications) {
    this.#context = context;
    this.#documents = documents;
    this.#notifications = notifications;
    // Every save takes its turn. Of two at once, each would take the other for an outside change.
    this.#save = context.save.bind(context);
    context.save = () => this.#inTurn(() => this.#saveUnlessReplaced());
    this.#keepLooking();
  }

  watch(panel, onReload) {
    this.#onReload.set(panel, onReload);
    panel.disposed.connect(() => this.#onReload.delete(panel));
    for (const act of ["keydown", "pointerup"]) {
      panel.node.addEventListener(act, () => this.noteWork(), { capture: true });
    }
  }

  noteWork() {
    this.#workedAt = Date.now();
  }

  #inTurn(job) {
    const done = this.#queue.then(job);
    this.#queue = done.catch(() => {});
    return done;
  }

  async #keepLooking() {
    while (!this.#context.isDisposed) {
      // With the server stopped this fails, and JupyterLab says so itself.
      await this.#inTurn(() => this.#look()).catch(() => {});
      await new Promise((wake) => setTimeout(wake, LOOK_EVERY));
    }
  }

  async #look() {
    if (await this.#wasReplaced()) return this.#reload();
    const { model, contentsModel } = this.#context;
    // A cell that waits to run has no count or output, and would be saved as if it had never run.
    if ([...model.cells].some((cell) => cell.executionState === "running")) return;
    const hasPaused = this.#workedAt && Date.now() - this.#workedAt > PAUSE_BEFORE_SAVING;
    if (hasPaused && model.dirty && contentsModel.writable && this.#documents.autosave) {
      this.#workedAt = null;
      await this.#save();
    }
  }

  async #saveUnlessReplaced() {
    const replaced = await this.#wasReplaced().catch(() => false); // saving will name the fault
    return replaced ? this.#reload() : this.#save();
  }

  async #wasReplaced() {
    const { path, contentsModel: known } = this.#context;
    const file = await this.#documents.services.contents.get(path, { content: false, hash: true });
    const newerBy = new Date(file.last_modified) - new Date(known.last_modified);
    return newerBy > CLOCK_MARGIN || Boolean(known.hash && file.hash !== known.hash);
  }

  async #reload() {
    const { path: lesson, model } = this.#context;
    const copy = model.dirty && this.#workedAt ? await this.#keepCopy() : null;
    await this.#context.revert();
    this.#workedAt = null;
    this.#onReload.forEach((tell) => tell());
    const news = say(model, copy ? "reloaded_and_kept" : "reloaded", { lesson, copy });
    this.#notifications.info(news, { autoClose: copy ? false : 5000 });
  }

  /** Under the first free name of those that `reset` gives: 01_confusion_matrix-mine-2.ipynb. */
  async #keepCopy() {
    const { contents } = this.#documents.services;
    const { path, model } = this.#context;
    const folder = await contents.get(path.split("/").slice(0, -1).join("/"));
    const taken = new Set(folder.content.map((file) => file.path));
    for (let number = 1; ; number++) {
      const copy = path.replace(/(\.ipynb)?$/, `-mine-${number}.ipynb`);
      if (taken.has(copy)) continue;
      await contents.save(copy, { type: "notebook", format: "json", content: model.toJSON() });
      return copy;
    }
  }
}
