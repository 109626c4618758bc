/** `words` of _config.yml, which templates/layout.html writes into every page. */
declare const bookWords: Record<string, string>;

/** If its script has failed, this holds only its settings. */
declare var MathJax: {
  startup: { promise: Promise<void> };
  typeset(elements: Element[]): void;
  typesetClear(elements: Element[]): void;
  typesetPromise(): Promise<void>;
};

/** dialogs.js supplies these where the browser does not. */
interface HTMLDialogElement {
  showModal(): void;
  close(): void;
}

/** Only a document has no text, which the types of 2021 do not say. */
interface Element {
  textContent: string;
}
