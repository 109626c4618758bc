// Replace the open page by a table of contents and every page of the book. Called by pdf.py.
async (/** @type {{name: string, part: string | null, html: string}[]} */ pages) => {
  const book = document.createElement("div");
  book.className = "bd-content";
  book.innerHTML = '<article class="bd-article"><div class="contents"><h1></h1></div></article>';
  const contents = book.querySelectorAll(".contents")[0];
  const add = (/** @type {string} */ tag, /** @type {string} */ text) =>
    contents.appendChild(Object.assign(document.createElement(tag), { textContent: text }));

  for (const { name, part, html } of pages) {
    const page = new DOMParser().parseFromString(html, "text/html");
    const section = page.querySelectorAll("article.bd-article > section")[0];
    const screenOnly = ".headerlink, .explorer, details.hide, .toctree-wrapper, source";
    for (const unwanted of section.querySelectorAll(screenOnly)) unwanted.remove();
    for (const link of section.querySelectorAll("a.enlarge")) link.replaceWith(...link.childNodes);
    for (const solution of section.querySelectorAll("details")) solution.open = true;
    // Pages share names such as "exercises", so each target takes its page's name.
    for (const target of section.querySelectorAll("[id]")) target.id = `${name}--${target.id}`;
    for (const link of section.querySelectorAll("a")) {
      const href = link.getAttribute("href") ?? "";
      const [, file, place] = href.match(/^(?:([\w-]+)\.html)?(?:#(.*))?$/) ?? [];
      if (file || place) link.href = `#${file ?? name}${place ? `--${place}` : ""}`;
      else if (!href.startsWith("http")) link.removeAttribute("href");
    }
    section.id = name;
    const title = section.querySelectorAll("h1")[0];
    if (!contents.children[0].textContent) {
      contents.children[0].textContent = title.textContent;
      title.textContent = bookWords.about;
    }
    if (part) add("p", part);
    const entry = add("a", title.textContent);
    entry.setAttribute("href", `#${name}`);
    entry.append(document.createElement("span"));
    contents.parentElement?.append(section);
  }

  document.title = contents.children[0].textContent;
  await MathJax.startup.promise;
  document.body.replaceChildren(book);
  await MathJax.typesetPromise();
  await Promise.all([...document.images].map((image) => image.decode()));
  await document.fonts.ready;
  fitContents(book);
};
