// A tap on a figure opens it over the page, large, to be panned. A tap, Escape or Back closes it.
for (const link of document.querySelectorAll("a.enlarge")) {
  link.addEventListener("click", (event) => {
    event.preventDefault();
    const dialog = Object.assign(document.createElement("dialog"), { className: "enlarged" });
    const close = Object.assign(document.createElement("button"), { textContent: "×" });
    const cue = Object.assign(document.createElement("p"), { textContent: bookWords.scroll });
    const picture = new Image();
    picture.src = link.getAttribute("href") ?? "";
    picture.alt = link.querySelector("img")?.alt ?? "";
    close.ariaLabel = bookWords.close;
    dialog.ariaLabel = link.closest("figure")?.querySelector(".number")?.textContent ?? "";
    dialog.append(close, cue, picture);
    // The second tap of a double tap must not close what the first has opened.
    dialog.addEventListener("click", ({ detail }) => detail < 2 && dialog.close());
    dialog.addEventListener("close", () => dialog.isConnected && history.back());
    addEventListener("popstate", () => dialog.remove(), { once: true });
    history.pushState(history.state, "");
    document.body.append(dialog);
    dialog.showModal();
  });
}
