// Show the equation that a link names: in a card while the pointer or the keyboard's focus is on the
// link, and after a tap between the lines of the text, where it stays until the next tap.
(() => {
  const latex = JSON.parse(document.getElementById("linked-equations")?.textContent ?? "{}");
  const [HEADER, GAP] = [56, 6];
  /** Each link's card. @type {Map<HTMLAnchorElement, HTMLElement>} */
  const cards = new Map();
  /** The link whose card floats over the page. @type {HTMLAnchorElement | null} */
  let floating = null;
  let [timer, device] = [0, "keyboard"];

  const element = (/** @type {string} */ tag, className = "", textContent = "") =>
    Object.assign(document.createElement(tag), { className, textContent });

  function linkAt(/** @type {EventTarget | null} */ target) {
    const link = target instanceof Element && target.closest("article a:not(.eqno a, .preview a)");
    return link instanceof HTMLAnchorElement && latex[link.hash.slice(1)] ? link : null;
  }

  function hide(link = floating) {
    clearTimeout(timer);
    if (!link) return;
    cards.get(link)?.remove();
    cards.delete(link);
    link.removeAttribute("aria-describedby");
    if (link === floating) floating = null;
  }

  /** Put a card as near to its link as it can be without covering a formula or the paragraph. */
  function float(/** @type {HTMLElement} */ card, /** @type {HTMLElement} */ link) {
    const [from, size] = [link, card].map((part) => part.getBoundingClientRect());
    const needed = document.querySelectorAll("article div.math:not(.preview *)");
    const boxes = [link.closest("p") ?? link, ...needed].map((e) => e.getBoundingClientRect());
    const cost = (/** @type {number} */ top) => {
      const covers = (/** @type {DOMRect} */ box) =>
        top < box.bottom && box.top < top + size.height;
      const cut = top < HEADER || top + size.height > innerHeight || covers(from);
      const distance = Math.abs(top + size.height / 2 - from.top);
      return distance / innerHeight + boxes.filter(covers).length + 100 * Number(cut);
    };
    const tops = [from, ...boxes].flatMap((box) => [box.top - size.height - GAP, box.bottom + GAP]);
    const [top] = tops.sort((a, b) => cost(a) - cost(b));
    const last = document.documentElement.clientWidth - size.width - 8;
    const left = Math.max(8, Math.min(from.left + from.width / 2 - size.width / 2, last));
    Object.assign(card.style, { left: `${left - size.left}px`, top: `${top - size.top}px` });
  }

  function show(/** @type {HTMLAnchorElement} */ link, tapped = false) {
    const [name, href] = [link.hash.slice(1), link.href];
    const [card, box] = [element("div", "preview"), element("div", "math", `\\[${latex[name]}\\]`)];
    box.append(element("span", "eqno", `(${name.slice("eq-".length).toUpperCase()})`));
    card.append(box);
    if (tapped) card.append(Object.assign(element("a", "", bookWords.go_there), { href }));
    else card.setAttribute("role", "tooltip");
    cards.set(link, card);
    // A table's cell has no room for a formula.
    if (tapped && !link.closest("table")) (link.closest(".unbroken") ?? link).after(card);
    else {
      floating = link;
      card.id = "preview";
      link.setAttribute("aria-describedby", card.id);
      link.closest("article")?.append(card);
    }
    try {
      MathJax.typeset([box]);
      fitEquation(box);
    } finally {
      if (link === floating) float(card, link);
      else card.scrollIntoView({ block: "nearest" });
    }
  }

  async function follow(/** @type {Event} */ { target }) {
    const link = linkAt(target);
    clearTimeout(timer);
    if (target instanceof Element && target.closest("#preview")) return;
    if (!link)
      timer = setTimeout(() => hide(), 400); // time to move the pointer onto the card
    else if (!cards.has(link)) {
      await MathJax.startup.promise;
      await new Promise(requestAnimationFrame); // the focus may scroll its link into view
      hide();
      if (link.matches(":hover, :focus")) show(link);
    }
  }

  addEventListener("pointerover", (event) => event.pointerType !== "touch" && follow(event));
  addEventListener("focusin", (event) => device === "keyboard" && follow(event));
  addEventListener("pointerdown", ({ pointerType }) => (device = pointerType));
  addEventListener("keydown", ({ key }) => {
    device = "keyboard";
    if (key === "Escape") hide();
  });
  addEventListener("click", (event) => {
    const link = device === "touch" && "typeset" in MathJax ? linkAt(event.target) : null;
    const shown = link && cards.has(link);
    hide();
    if (!link) return;
    event.preventDefault();
    if (shown) hide(link);
    else show(link, true);
  });
})();
