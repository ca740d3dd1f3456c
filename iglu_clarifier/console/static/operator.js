// The operator's panel: health, the scene's age and gaps, and how each verdict came about.
import { byId, element } from "./dom.js";
import { watch } from "./state.js";

const LEVELS = ["ok", "warn", "error"];
const healthRows = new Map();

// Rows are kept, so that one which is unfolded or has the focus stays so.
watch(["health"], ({ health }) => {
  for (const [name, row] of healthRows) {
    if (!health.some((node) => node.name === name) && healthRows.delete(name)) row.remove();
  }
  for (const { name, level, summary, values } of health) {
    if (!healthRows.has(name)) {
      const row = element("details", {}, element("summary"), element("pre"));
      healthRows.set(name, byId("health").appendChild(row));
    }
    const [title, details] = healthRows.get(name).children;
    title.replaceChildren(element("b", { className: level }, name), ` ${summary}`);
    details.textContent = Object.entries(values).map((pair) => pair.join(": ")).join("\n");
  }
});

watch(["health", "scene", "connected"], ({ health: known, scene, connected }) => {
  const health = connected ? known : [{ name: "console", level: "error", summary: "not connected" }];
  const leftOut = scene?.left_out.length;
  const [worst] = [...health].sort((a, b) => LEVELS.indexOf(b.level) - LEVELS.indexOf(a.level));
  const trouble = worst && worst.level !== "ok" ? `${worst.name}: ${worst.summary}` : "all is well";
  byId("overall").className = worst?.level ?? "";
  byId("overall").textContent = worst ? trouble + (leftOut ? `; ${leftOut} left out` : "") : "";
});

watch(["scene", "scene_age", "palette"], ({ scene, scene_age, palette }) => {
  const leftOut = scene?.left_out ?? [];
  const age = palette ? "always current" : scene_age === null ? "age unknown" : `${scene_age} s old`;
  const facts = scene && `Objects: ${scene.objects.length}, ${age}. Left out: ${leftOut.length || "none"}.`;
  byId("scene-facts").textContent = facts ?? "None has arrived.";
  byId("left-out").replaceChildren(...leftOut.map((reason) => element("li", {}, reason)));
});

function verdictRow({ words, decision, category, ask_probability, program, unaccounted, seconds, text }) {
  const why = decision === "ask" ? ` (${category.replace("_", " ")})` : "";
  const title = ask_probability === undefined ? "" : `p(ask) ${ask_probability.toFixed(2)}`;
  return element(
    "tr",
    {},
    element("td", {}, words),
    element("td", { title }, decision + why),
    element("td", {}, decision === "error" ? text : element("code", {}, program)),
    element("td", {}, unaccounted?.join(", ")),
    element("td", {}, seconds !== undefined && `${Math.round(1000 * seconds)} ms`),
  );
}

watch(["entries"], ({ entries }) => {
  const verdicts = entries.filter((entry) => entry.words && entry.decision !== "waiting");
  byId("verdicts").replaceChildren(...verdicts.reverse().map(verdictRow));
});
