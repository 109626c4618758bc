// Small repairs to the theme.

// On a phone the page's contents open in a drawer, which the theme leaves open after a choice.
document.addEventListener("click", ({ target }) => {
  if (target instanceof Element) target.closest('a[href^="#"]')?.closest("dialog")?.close();
});

// A host that serves a notebook as text would otherwise have it shown, not saved.
for (const link of document.querySelectorAll('a[href*="_sources/"]')) {
  link.setAttribute("download", "");
  link.removeAttribute("target");
}

// Paper is white, whatever the theme on the screen.
addEventListener("beforeprint", () => {
  const { dataset } = document.documentElement;
  const { theme } = dataset;
  dataset.theme = "light";
  addEventListener("afterprint", () => Object.assign(dataset, { theme }), { once: true });
});
