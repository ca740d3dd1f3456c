// What was said, by the person and by the robot.
import { byId, element } from "./dom.js";
import { watch } from "./state.js";

// For a verdict that comes with no words.
const ASIDES = {
  waiting: "Thinking …",
  ignore: "Not taken as a command.",
  execute: "Understood.",
};
const HEARD = { sure: "Spoken", doubtful: "Spoken, and not heard surely" };
const SIGNALS = { stop: "Taken as a stop.", cancel: "Dropped." };

const list = byId("entries");
const shown = new Map();

function bubble(kind, speaker, ...content) {
  const name = element("span", { className: "unseen" }, `${speaker}: `);
  return element("p", { className: kind }, name, ...content);
}

function reply({ decision, text, summary, program }) {
  const detail = decision === "execute" && summary && element("small", {}, summary);
  if (text && decision !== "note") return bubble(`robot ${decision}`, "Robot", text, detail);
  return bubble("robot aside", "Note", text || SIGNALS[program] || ASIDES[decision], detail);
}

watch(["entries"], ({ entries }) => {
  const kept = new Set(entries.map((entry) => entry.id));
  for (const [id, { node }] of shown) {
    if (!kept.has(id) && shown.delete(id)) node.remove();
  }
  // Only what has changed is touched, or a screen reader would read it all again.
  for (const entry of entries) {
    const before = shown.get(entry.id);
    if (before?.entry === entry) continue;
    const node = before?.node ?? list.appendChild(element("div", { className: "entry" }));
    if (!before && entry.words) node.append(bubble("person", "Person", entry.words));
    const note = [entry.pointed && `Clicked: ${entry.pointed}`, HEARD[entry.heard]].filter(Boolean).join(". ");
    if (note && !node.querySelector(".person small")) node.querySelector(".person")?.append(element("small", {}, note));
    node.querySelector(".robot")?.remove();
    node.append(reply(entry));
    shown.set(entry.id, { entry, node });
  }
  scrollToEnd();
});

function scrollToEnd() {
  list.scrollTop = list.scrollHeight;
}
new ResizeObserver(scrollToEnd).observe(list);
