// Break a typeset formula into lines where a typesetter would. MathJax 3 cannot, but it leaves a
// row of boxes, one for each symbol or fraction, and a line can end between any two of them.

const breakFormula = (() => {
  /** @typedef {{box: HTMLElement, kind: string, depth: number, left: number, right: number}} Piece */
  const ROWS = "mjx-mrow, mjx-texatom, mjx-mstyle, mjx-msub, mjx-msup, mjx-msubsup";
  const SIGNS = {
    relation: "=<>≤≥≠≈∼≃≡∝≪≫→⇒⇔⟹⟺",
    operator: "+−±∓×⋅",
    comma: ",;",
    open: "([{⟨",
    close: ")]}⟩",
  };
  /**
   * What it costs to start a line at each kind of place, with more for each bracket that is open,
   * and for a line with next to nothing on it.
   * @type {Record<string, number>}
   */
  const COST = {
    line: 10,
    text: 0,
    relation: 4,
    operator: 12,
    comma: 20,
    factor: 40,
    bracket: 22,
    stub: 15,
  };
  /** @type {WeakMap<Element, Node>} */
  const originals = new WeakMap();

  const glyphs = (/** @type {Element} */ box) =>
    [...box.querySelectorAll('[class*="mjx-c"]')]
      .map((glyph) => glyph.className.match(/mjx-c([0-9A-F]+)/)?.[1] ?? "20")
      .map((code) => String.fromCodePoint(Number.parseInt(code, 16)))
      .join("");

  /** @returns {HTMLElement[]} */
  const boxesIn = (/** @type {Element} */ row) =>
    /** @type {HTMLElement[]} */ ([...row.children])
      .flatMap((box) => (box.matches(ROWS) ? boxesIn(box) : [box]))
      .filter((box) => box.childElementCount || box.matches("mjx-mspace"));

  /** The pieces of one line, each with its kind, its place and the brackets open before it. */
  function measure(/** @type {Element} */ line) {
    /** @type {Piece[]} */
    const pieces = [];
    const origin = line.getBoundingClientRect().left;
    const bars = new Set();
    let depth = 0;
    for (const box of boxesIn(line)) {
      const { width, right } = box.getBoundingClientRect();
      const [sign, last] = [glyphs(box), pieces[pieces.length - 1]];
      let kind = box.localName.slice(4);
      if (kind === "mo") {
        kind = Object.entries(SIGNS).find(([, signs]) => signs.includes(sign))?.[0] ?? "mi";
        if (/^[|∥‖]$/.test(sign)) kind = bars.delete(sign) ? "close" : bars.add(sign) && "open";
        // A minus that negates, or a slash, is no place to break.
        if (kind === "operator" && last && box.getAttribute("space") !== "3") kind = "mi";
        if (sign === "/") kind = "slash";
      }
      if (kind === "mspace" && width > 12) kind = "quad";
      if (last && (!width || kind === "script" || kind === "mspace")) {
        last.right = right - origin;
        continue;
      }
      pieces.push({ box, kind, depth, left: last?.right ?? 0, right: right - origin });
      depth = Math.max(0, depth + Number(kind === "open") - Number(kind === "close"));
    }
    return pieces;
  }

  /** Why a line may start with this piece, if it may. */
  function reason(/** @type {Piece} */ before, /** @type {Piece} */ piece) {
    if (["open", "relation", "operator", "slash"].includes(before.kind)) return null;
    if (piece.kind === "relation" || piece.kind === "operator") return piece.kind;
    if (["close", "comma", "slash", "quad"].includes(piece.kind)) return null;
    if (before.kind === "mtext" || piece.kind === "mtext" || before.kind === "quad") return "text";
    if (before.kind === "comma") return "comma";
    // The new line gets a × sign, so a derivative's operand and an integral's dx are left alone.
    const derivative = before.kind === "mfrac" && /^[∂𝜕𝑑d]./u.test(glyphs(before.box));
    const differential = /^[𝑑d]$/u.test(glyphs(piece.box));
    const ended = ["close", "mfrac", "msqrt"].includes(before.kind);
    return ended && !derivative && !differential ? "factor" : null;
  }

  /** The cheapest places to start new lines in one statement, by dynamic programming. */
  function cheapest(/** @type {Piece[]} */ pieces, /** @type {number} */ room, em = 16) {
    const reasons = pieces.map((piece, k) => {
      if (!k) return null;
      // A short bracket such as (x − μ) is read as one symbol.
      const opening = pieces.filter(({ depth }, j) => j < k && depth < piece.depth).pop();
      const closing = pieces.slice(k).find((p) => p.kind === "close" && p.depth === piece.depth);
      const short = opening && closing && closing.right - opening.left < room / 2;
      return short ? null : reason(pieces[k - 1], piece);
    });
    const best = [{ cost: 0, starts: /** @type {number[]} */ ([]) }];
    for (let end = 1; end <= pieces.length; end++) {
      best[end] = { cost: Infinity, starts: [] };
      if (end < pieces.length && !reasons[end]) continue;
      for (let start = 0; start < end; start++) {
        const [why, { left, depth }] = [reasons[start], pieces[start]];
        const indent = why ? em * (why === "factor" ? 2.2 : 1) : 0;
        const spare = (room - indent - (pieces[end - 1].right - left)) / room;
        const looks =
          spare < 0 ? 500 - 5000 * spare : 25 * spare ** 2 + (spare > 0.78 ? COST.stub : 0);
        const place = why ? COST.line + COST[why] + COST.bracket * depth : 0;
        const cost = best[start].cost + place + looks;
        if (cost < best[end].cost) best[end] = { cost, starts: [...best[start].starts, start] };
      }
    }
    return best[pieces.length].starts.map((k) => ({ k, why: reasons[k] }));
  }

  function startLine(/** @type {Element} */ box, /** @type {number} */ indent, times = false) {
    const lead = document.createElement("mjx-indent");
    lead.style.paddingLeft = `${indent}px`;
    lead.textContent = times ? "×" : "";
    let first = box;
    while (!first.previousElementSibling && first.parentElement?.matches(ROWS)) {
      first = first.parentElement;
    }
    first.before(document.createElement("mjx-break"), lead);
    for (let up = first.parentElement; up?.matches(ROWS); up = up.parentElement) {
      up.style.display = "inline";
    }
  }

  /** One element for each line that the author wrote, without the alignment between them. */
  function unalign(/** @type {Element} */ math) {
    const [table, ...others] = boxesIn(math);
    const aligned = table?.matches("mjx-mtable") && !others.length;
    const rows = aligned ? [...table.querySelectorAll(":scope > * > * > mjx-mtr")] : [math];
    const lines = rows.map((row) => {
      const line = document.createElement("mjx-row-of-formula");
      for (const [k, cell] of (aligned ? [...row.children] : [row]).entries()) {
        if (k && k % 2 === 0) {
          line.appendChild(document.createElement("mjx-mspace")).style.width = "1em";
        }
        line.append(...cell.querySelectorAll(":scope > :not(mjx-tstrut)"));
      }
      while (boxesIn(line)[0]?.matches("mjx-mspace")) boxesIn(line)[0].remove();
      return line;
    });
    math.replaceChildren(...lines);
    return lines;
  }

  /** Break each line of a formula. Returns how far right the last one ends. */
  function breakLines(/** @type {Element} */ math, /** @type {number} */ room) {
    const em = Number.parseFloat(getComputedStyle(math).fontSize);
    let [sign, end] = [{ left: em, right: 1.5 * em }, 0];
    for (const [row, pieces] of unalign(math).map(measure).entries()) {
      if (!pieces.length) continue;
      const statements = [/** @type {Piece[]} */ ([])];
      const long = pieces[pieces.length - 1].right > room;
      for (const piece of pieces) {
        if (long && piece.kind === "quad" && !piece.depth) {
          piece.box.style.display = "none";
          statements.push([]);
        } else statements[statements.length - 1].push(piece);
      }
      for (const [n, parts] of statements.filter((parts) => parts.length).entries()) {
        const { kind, left } = parts[0];
        const continued = row > 0 && (kind === "relation" || kind === "operator");
        if (!continued) {
          // Later lines hang from the first relation, if its left side is short.
          const first = parts.find((piece) => piece.kind === "relation" && !piece.depth);
          sign =
            first && first.left - left < room / 3
              ? { left: first.left - left, right: first.right - left }
              : { left: em, right: em };
        }
        const starts = cheapest(parts, room, em);
        for (const [line, { k, why }] of starts.entries()) {
          const piece = parts[k];
          const times = why === "factor";
          const last = parts[(starts[line + 1]?.k ?? parts.length) - 1];
          const width = last.right - piece.left + (times ? 1.2 * em : 0);
          const hang = piece.kind === "relation" ? sign.left : sign.right + em * piece.depth;
          const wanted = why === "text" ? em : hang;
          const indent = why || continued ? Math.max(0, Math.min(wanted, room - width)) : 0;
          if (line || n) startLine(piece.box, indent, times);
          else
            piece.box
              .closest("mjx-row-of-formula")
              ?.setAttribute("style", `padding-left:${indent}px`);
          end = indent + width;
        }
      }
    }
    return end;
  }

  /**
   * Fit a formula into `room` pixels, undoing any earlier fit. Only what has no place to break,
   * such as one long fraction, is set smaller. Returns where its last line ends, if it was broken.
   */
  return (/** @type {HTMLElement} */ container, /** @type {number} */ room) => {
    const current = () => /** @type {HTMLElement} */ (container.querySelector("mjx-math"));
    const original = originals.get(container);
    if (original) current().replaceWith(original);
    originals.delete(container);
    const math = current();
    const width = () => math.getBoundingClientRect().width;
    if (!math || width() <= room) return null;
    originals.set(container, math.cloneNode(true));
    const end = breakLines(math, room - 1);
    if (width() <= room) return end;
    math.style.setProperty("zoom", String(room / width()));
    return room;
  };
})();
