// The playground keeps a state, sends it to Python, and shows the HTML that comes back.
import { Idiomorph } from "./morph.js";
import { dragCuts, makeNodesButtons, rollToken, showRoot } from "./pictures.js";
import { ask, byId, save, showError } from "./python.js";

const MOST_IN_A_LINK = 6000; // letters of a table
const WHERE_OPTIONS_ARE = 'On this page, the options are under "How to read the table" and "More options".';
const forms = [...document.querySelectorAll("form[data-key]")];
const MOVE_ROWS = ["--class", "--no-header", "--sheet", "--unknown", "--weight"]; // edits cannot outlive these
const shown = {};
const files = new Map(); // those that a link cannot hold, by the time when each was opened
let state, busy, stale;

const content = () => files.get(state.opened);
const withFile = () => ({ content: content(), needs: /\.xls[xm]$/i.test(state.file ?? "") ? ["openpyxl"] : [] });

// While Python is busy, only the newest state waits its turn.
async function show() {
  showChoices();
  stale = busy;
  if (busy) return;
  busy = true;
  byId("playground").ariaBusy = "true";
  const { error, ...parts } = await ask("show", state, withFile());
  const focus = document.activeElement.id;
  showError(error?.includes(" --") ? `${error.replace(/\.$/, "")}. ${WHERE_OPTIONS_ARE}` : error);
  byId("view").hidden = parts.view === undefined;
  for (const [id, html] of Object.entries(parts)) if (shown[id] !== html) replace(byId(id), (shown[id] = html));
  const lost = focus && document.activeElement === document.body;
  if (lost) (byId(focus) ?? byId("view").querySelector("button"))?.focus({ preventScroll: true });
  busy = false;
  if (stale && !error?.startsWith("You stopped")) return show();
  byId("playground").ariaBusy = "false";
}

// What the reader has scrolled stays where it is, unless it is a picture that has changed its width.
function replace(part, html) {
  const scrolling = () => [...part.querySelectorAll(".scrolls, .picture")];
  const places = scrolling().map((each) => ({ left: each.scrollLeft, top: each.scrollTop, wide: each.scrollWidth }));
  const ignoreActiveValue = document.activeElement.matches("input"); // the reader may be typing there
  Idiomorph.morph(part, html, { morphStyle: "innerHTML", ignoreActiveValue });
  scrolling().forEach((each, i) => {
    const same = places[i] && (each.matches(".scrolls") || each.scrollWidth === places[i].wide);
    if (same) each.scrollTo(places[i]);
    else showRoot(each);
  });
  makeNodesButtons(part);
  rollToken(part);
}

// Only what follows the # is used, and a browser never sends that part to a server.
const address = () => `#${encodeURIComponent(JSON.stringify(state))}`;

function change(changes) {
  state = { ...state, ...changes };
  history.replaceState(null, "", address());
  return show();
}

// The browser's Back button can bring back whatever is forgotten here.
function startAgain(from) {
  history.pushState(null, "", address());
  state = from;
  return change({});
}

function showChoices() {
  const view = state.view ?? "tree";
  byId("playground").dataset.view = view;
  for (const tab of byId("views").children) tab.ariaPressed = tab.id === `view-${view}`;
  byId("built-in").value = state.file ? "" : (state.table ?? "weather");
}

function followAddress() {
  try {
    state = { ...JSON.parse(decodeURIComponent(location.hash.slice(1)) || "{}") };
  } catch {
    // The address names a place on the page, or has been cut short.
    if (state) return history.replaceState(null, "", address());
    state = {};
  }
  fillForms();
  show();
}

function fillForms() {
  for (const form of forms) {
    const given = { "--method": form.dataset.key === "other" ? "c45" : "id3", ...state[form.dataset.key] };
    for (const field of form.elements) {
      if (field.type === "checkbox") field.checked = Boolean(given[field.name]);
      else field.value = given[field.name] ?? "";
    }
  }
}

// A new table keeps the method and the view, and forgets all that was about the old table.
function useTable(source) {
  if (document.activeElement.matches("input:not(#file)")) document.activeElement.blur(); // finish that edit first
  const general = ({ "--prefer": _, ...options } = {}) => options;
  startAgain({ method: general(state.method), other: general(state.other), view: state.view, ...source });
  fillForms();
  byId("table").querySelector(".scrolls")?.scrollTo(0, 0);
}

function useBytes(file, bytes) {
  const opened = Date.now();
  files.set(opened, bytes);
  useTable({ file, opened });
}

function useText(file, text) {
  if (text.length <= MOST_IN_A_LINK) useTable({ file, text });
  else useBytes(file, new TextEncoder().encode(text));
}

async function useFile(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const text = bytes.length <= MOST_IN_A_LINK && new TextDecoder().decode(bytes);
  if (text && !/[\0\ufffd]/.test(text)) useText(file.name, text);
  else useBytes(file.name, bytes);
}

byId("built-in").onchange = (event) => useTable({ table: event.target.value });
byId("use-pasted").onclick = () => useText("pasted.csv", byId("pasted").value);
byId("file").onchange = ({ target }) => target.files[0] && useFile(target.files[0]).then(() => (target.value = ""));
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => event.dataTransfer.files[0] && (event.preventDefault(), useFile(event.dataTransfer.files[0])));

for (const form of forms) {
  form.onsubmit = (event) => event.preventDefault();
  form.onchange = ({ target }) => {
    const given = [...form.elements].map((f) => [f.name, f.type === "checkbox" ? f.checked : f.value.trim()]);
    const changes = { [form.dataset.key]: Object.fromEntries(given.filter(([, value]) => value)), moves: {} };
    if (MOVE_ROWS.includes(target.name)) startAgain({ ...state, ...changes, edits: [], splits: [] });
    else change(changes);
  };
}

byId("playground").addEventListener("change", ({ target }) => {
  const { cell, value: name, axis } = target.dataset;
  if (!(cell || name || axis)) return;
  const value = target.matches("select") ? JSON.parse(target.value) : target.value;
  if (name) change({ object: { ...state.object, [JSON.parse(name)]: value } });
  if (axis) change({ [axis]: value, moves: {} });
  if (!cell) return;
  const others = (state.edits ?? []).filter((edit) => JSON.stringify(edit.slice(0, 2)) !== JSON.stringify(JSON.parse(cell)));
  shown.table = undefined;
  change({ edits: [...others, [...JSON.parse(cell), value]], moves: {} });
});

byId("playground").addEventListener("click", ({ target }) => {
  const node = target.closest("[data-pick] .node");
  if (node) change({ node: node.id.split("-").slice(1).map(Number) }).then(() => byId("view").scrollIntoView());
  if (target.dataset.set) change({ ...(target.closest("#views") && { node: null }), ...JSON.parse(target.dataset.set) });
  if (target.dataset.download) download(target.dataset.download);
});

async function made(kind) {
  const { text, error } = await ask("download", { ...state, kind }, withFile());
  showError(error);
  return text;
}

const TYPES = { svg: "image/svg+xml", json: "application/json", html: "text/html" };
async function download(kind) {
  const text = await made(kind);
  if (text) save(text, `${kind === "html" ? "walkthrough" : "tree"}.${kind}`, TYPES[kind]);
}

byId("walk").onclick = async () => {
  const [page, frame] = [await made("html"), byId("slides").querySelector("iframe")];
  if (!page) return;
  frame.onload = () => {
    frame.focus();
    frame.contentWindow.addEventListener("keydown", ({ key }) => key === "Escape" && byId("slides").close());
  };
  frame.src = URL.createObjectURL(new Blob([page], { type: TYPES.html }));
  byId("slides").showModal();
};

byId("share").onclick = async ({ target }) => {
  if (content()) return showError("A link can hold only a small table of text, and this file is not one.");
  await navigator.clipboard?.writeText(location.href);
  target.textContent = navigator.clipboard ? "Copied" : "Copy the page's address";
  setTimeout(() => (target.textContent = "Copy a link"), 2000);
};

dragCuts(byId("view"), (node, threshold) => change({ moves: { ...state.moves, [node]: threshold } }));
addEventListener("hashchange", followAddress);
makeNodesButtons(byId("view"));
showRoot(byId("view").querySelector(".picture"));
followAddress();
