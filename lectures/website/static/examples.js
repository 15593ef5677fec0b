// Each example can be edited and run in place. Until then, it shows its stored output.
import { ask, lifetime } from "./python.js";

const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
const status = make("div", { id: "status", hidden: true });
status.innerHTML = '<progress></progress> <span role="status"></span> <button id="stop">Stop</button>';
document.body.append(status);

const blocks = [...document.querySelectorAll(".highlight-pycon")];
const examples = blocks.filter((block) => !block.previousElementSibling?.matches(".stored")).map(example);

function example(block) {
  const lines = block.textContent.split("\n").filter((line) => /^(>>>|\.\.\.)( |$)/.test(line));
  const original = lines.map((line) => line.slice(4)).join("\n");
  const [run, edit, reset] = ["Run", "Edit", "Reset"].map((textContent) => make("button", { textContent, type: "button" }));
  const [code, output, bar] = ["code", "output", "bar"].map((className) => make("div", { className }));
  output.setAttribute("aria-live", "polite");
  reset.hidden = true;
  bar.append(run, edit, reset);
  block.append(code, bar, output);

  let view;
  const self = { output, source: () => view?.state.doc.toString() ?? original };
  const open = async () => {
    const { editor } = await import("./editor.js");
    view ??= editor(code, original, () => run.click());
    block.firstElementChild.hidden = edit.hidden = true;
    reset.hidden = false;
  };
  reset.onclick = () => view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: original } });
  edit.onclick = () => open().then(() => view.focus());
  run.onclick = async () => {
    if (run.ariaDisabled) return;
    run.ariaDisabled = "true";
    await Promise.all([open(), runUpTo(self)]);
    run.ariaDisabled = null;
  };
  return self;
}

// An example may use names from the examples above it, so those are run first, unseen.
async function runUpTo(last) {
  const due = examples.slice(0, examples.indexOf(last)).filter((each) => each.ranIn !== lifetime);
  for (const each of [...due, last]) {
    const code = each.source();
    const needs = Object.entries({ hypothesis: /hypothesis/, openpyxl: /openpyxl|xlsx/ }).flatMap(([name, sign]) =>
      sign.test(code) ? [name] : [],
    );
    const { text, html, fault, error } = await ask("run", { code }, { needs });
    if (!error) each.ranIn = lifetime;
    if (each !== last && !error) continue;
    last.output.innerHTML = html ?? "";
    last.output.prepend(make("pre", { textContent: text ?? "" }), make("pre", { textContent: error ?? fault, className: "fault" }));
    return;
  }
}
