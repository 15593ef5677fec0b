// A fresh table on one topic. The address holds the topic and the seed, so it can be shared.
import { ask, byId, showError } from "./python.js";

const fields = () => [...byId("sheet").querySelectorAll("input, select, textarea")];
const newSeed = () => crypto.getRandomValues(new Uint32Array(1))[0];
let task;

async function pose(topic, seed) {
  const mine = (task = { topic, seed });
  history.replaceState(null, "", `#${new URLSearchParams(task)}`);
  byId("topic").value = topic;
  byId("answers").hidden = true;
  byId("working").replaceChildren();
  const { html, error } = await ask("pose", task);
  if (task !== mine) return;
  showError(error);
  byId("sheet").innerHTML = html ?? "";
  fields().forEach((field) => field.after(Object.assign(document.createElement("output"), { role: "status" })));
  byId("answers").hidden = Boolean(error);
}

async function judge(blanksToo) {
  const asked = fields();
  const { verdicts, error } = await ask("judge", { ...task, answers: asked.map((field) => field.value) });
  showError(error);
  verdicts?.forEach(([right, remark], i) => {
    const textContent = blanksToo || asked[i].value ? remark : "";
    Object.assign(asked[i].nextElementSibling, { textContent, className: right ? "right" : "fault" });
  });
}

byId("topic").onchange = byId("another").onclick = () => pose(byId("topic").value, newSeed());
byId("answers").onchange = () => judge(false);
byId("answers").onsubmit = (event) => (event.preventDefault(), judge(true));
byId("reveal").onclick = async () => {
  const { html, error } = await ask("reveal", task);
  showError(error);
  byId("working").innerHTML = html ?? "";
};

function followAddress() {
  const given = new URLSearchParams(location.hash.slice(1));
  pose(given.get("topic") ?? "gain", Number(given.get("seed") ?? newSeed()));
}
addEventListener("hashchange", followAddress);
followAddress();
