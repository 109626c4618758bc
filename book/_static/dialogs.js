// Before iOS 15.4 there is no <dialog>, in which the theme opens its menus and its search.
if (!("showModal" in document.createElement("dialog"))) {
  document.documentElement.classList.add("no-dialogs");
  Object.assign(HTMLElement.prototype, {
    /** @this {HTMLElement} */
    showModal() {
      Object.assign(this, { open: true }).setAttribute("open", "");
      this.querySelector("input")?.focus();
    },
    /** @this {HTMLElement} */
    close() {
      Object.assign(this, { open: false }).removeAttribute("open");
      this.dispatchEvent(new Event("close"));
    },
  });
  /** In place of a tap on the backdrop. */
  const dismiss = (/** @type {Event} */ event) => {
    const dialog = /** @type {HTMLDialogElement} */ (document.querySelector("dialog[open]"));
    if (!dialog || event.composedPath().includes(dialog)) return;
    event.preventDefault();
    dialog.close();
  };
  addEventListener("click", dismiss, true);
}
