// Sphinx leaves each formula as LaTeX, between \[ and \].
import katex from "katex";

for (const formula of document.querySelectorAll(".math:not(:has(.katex))")) {
  const latex = formula.textContent.trim().slice(2, -2).replace(/\\(begin|end)\{split\}/g, "");
  katex.render(latex, formula, { displayMode: formula.matches("div") });
}
