// The extension's text, in a notebook's own language. words.json is generated from ../words.toml.

const ENGLISH = "en";
const WORDS = await (await fetch(new URL("words.json", import.meta.url))).json();

export function languageOf(notebookModel) {
  const language = notebookModel.getMetadata("llmeval_lite_language");
  return Object.hasOwn(WORDS, language) ? language : ENGLISH;
}

export function say(notebookModel, key, blanks = {}) {
  return WORDS[languageOf(notebookModel)][key].replace(/\{(\w+)\}/g, (_, name) => blanks[name]);
}
