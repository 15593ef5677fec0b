// A fresh table on one topic. The address holds the topic and the seed, so it can be shared.
import { ask, byId, showError } from "./python.js";

const fields = () => [...byId("sheet").querySelectorAll("input, select, textarea")];
const newSeed = () => crypto.getRandomValues(new Uint32Array(1))[0];
let task;

// The browser keeps the answers with the address, so they survive a reload.
const remember = (answers) => history.replaceState(answers, "", `#${new URLSearchParams(task)}`);
const answers = () => fields().map((field) => field.value);

async function pose(topic, seed, earlier = null) {
  const mine = (task = { topic, seed });
  remember(earlier);
  byId("topic").value = topic;
  byId("answers").hidden = true;
  byId("working").replaceChildren();
  const { html, error } = await ask("pose", task);
  if (task !== mine) return;
  showError(error);
  byId("sheet").innerHTML = html ?? "";
  fields().forEach((field) => field.after(Object.assign(document.createElement("output"), { role: "status" })));
  byId("answers").hidden = Boolean(error);
  if (!earlier) return;
  fields().forEach((field, i) => (field.value = earlier[i] ?? ""));
  judge(false);
}

async function judge(blanksToo) {
  const asked = fields();
  const { verdicts, error } = await ask("judge", { ...task, answers: answers() });
  showError(error);
  verdicts?.forEach(([right, remark], i) => {
    const textContent = blanksToo || asked[i].value ? remark : "";
    Object.assign(asked[i].nextElementSibling, { textContent, className: right ? "right" : "fault" });
  });
}

byId("topic").onchange = byId("another").onclick = () => pose(byId("topic").value, newSeed());
byId("answers").oninput = () => remember(answers());
byId("answers").onchange = () => judge(false);
byId("answers").onsubmit = (event) => (event.preventDefault(), judge(true));
byId("reveal").onclick = async () => {
  const { html, error } = await ask("reveal", task);
  showError(error);
  byId("working").innerHTML = html ?? "";
};

function followAddress() {
  const given = new URLSearchParams(location.hash.slice(1));
  if (task && !given.has("topic")) return remember(answers()); // it names a place on the page
  pose(given.get("topic") ?? "gain", Number(given.get("seed") ?? newSeed()), history.state);
}
addEventListener("hashchange", followAddress);
followAddress();
