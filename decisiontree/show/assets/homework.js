// Find the student's own sheet, keep what she types, and save it as a form. Nothing is marked here.
const byId = (id) => document.getElementById(id);
const salt = byId("who").dataset.salt;
const fields = () => [...byId("sheet").querySelectorAll("input, select, textarea")];
const say = (words) => (byId("message").textContent = words);
let student, code, shelf;

// The same as `as_typed` in roster.py.
const asTyped = (id) =>
  id.normalize("NFKC").toLowerCase().trim().replace(/\s+/g, " ").replace(/^0+(?=[0-9]+$)/, "");

async function hashed(text) {
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(`${salt} ${text}`));
  const bytes = [...new Uint8Array(digest)].slice(0, 8);
  return bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

// A browser may forbid a page to store anything. The sheet must still work.
function stored(action) {
  try {
    return action();
  } catch {
    say("This browser will not keep your typing, so save your answers before you leave the page.");
  }
}

async function open(id) {
  byId("answers").hidden = true;
  if (!crypto.subtle) return say("Please download this page, and open it from your own computer.");
  const key = await hashed(asTyped(id));
  const sheet = document.querySelector(`template[data-keys~="${key}"]`);
  if (!sheet) return say(`There is no sheet for "${id}". Check your typing, or ask your teacher.`);
  [student, code] = [id.trim(), sheet.dataset.code];
  shelf = `${salt} ${sheet.dataset.keys.split(" ")[0]}`;
  byId("sheet").replaceChildren(sheet.content.cloneNode(true));
  byId("answers").hidden = false;
  say(`This is the sheet for ${student}. Make sure that this is you before you begin.`);
  stored(() => {
    sessionStorage.setItem(salt, student);
    const answers = JSON.parse(localStorage.getItem(shelf) ?? "[]");
    fields().forEach((field, i) => (field.value = answers[i] ?? ""));
  });
}

function save() {
  const answers = fields().map((field, i) => {
    const question = field.previousElementSibling.textContent;
    return `Question ${question}\nAnswer: ${field.value.trim()}\n`;
  });
  const form = [`Student: ${student}\nSheet: ${code}\n`, ...answers].join("\n");
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([form], { type: "text/plain" }));
  link.download = "decision-tree-answers.txt";
  link.click();
}

byId("who").onsubmit = (event) => (event.preventDefault(), open(byId("id").value));
byId("answers").onsubmit = (event) => (event.preventDefault(), save());
byId("answers").oninput = () =>
  stored(() => localStorage.setItem(shelf, JSON.stringify(fields().map((field) => field.value))));

// Enter in an answer would press the button, and save a form that is only half done.
byId("sheet").onkeydown = (event) => event.key !== "Enter" || event.target.matches("textarea");

const before = stored(() => sessionStorage.getItem(salt));
if (before) open((byId("id").value = before));
