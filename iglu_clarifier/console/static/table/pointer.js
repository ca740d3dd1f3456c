// The mouse and touch: a click acts on a spot, and a drag moves an object or else orbits.
import { state } from "../state.js";
import { click, hover, move } from "./actions.js";
import { controls } from "./camera.js";
import { spotUnder } from "./spots.js";
import { canvas, stage } from "./stage.js";

// A press that strays by fewer pixels is a click.
const SLACK = 6;
const DOUBLE_MS = 350;
let press = null;
let last = {};

function release() {
  press = null;
  controls.enabled = true;
}

// In the capturing phase, to come before the orbit controls.
stage.addEventListener(
  "pointerdown",
  (event) => {
    // A second finger makes it a pinch.
    if (event.target !== canvas || event.button !== 0 || !event.isPrimary) return release();
    const carried = state.palette ? spotUnder(event)?.object : null;
    press = { x: event.clientX, y: event.clientY, carried, dragged: false };
    controls.enabled = !carried;
    canvas.setPointerCapture(event.pointerId);
  },
  true,
);

canvas.addEventListener("pointermove", (event) => {
  if (press && Math.hypot(event.clientX - press.x, event.clientY - press.y) > SLACK) press.dragged = true;
  if (press?.dragged && press.carried) hover(spotUnder(event, press.carried), press.carried);
  else hover(press?.dragged ? null : spotUnder(event));
});

canvas.addEventListener("pointerup", (event) => {
  if (!press) return;
  const { dragged, carried } = press;
  const spot = spotUnder(event, dragged && carried);
  release();
  hover(null);
  const isSecond = event.timeStamp - last.timeStamp < DOUBLE_MS && Math.hypot(event.clientX - last.clientX, event.clientY - last.clientY) < SLACK;
  last = event;
  // A second click would go to whatever the first has uncovered, or to the next question.
  if (spot && !dragged) (isSecond && state.tool !== "add") || click(spot);
  else if (spot && carried) move(carried, spot);
});

canvas.addEventListener("pointercancel", release);
canvas.addEventListener("pointerleave", () => hover(null));
addEventListener("keydown", (event) => {
  if (event.key !== "Escape" || !press) return;
  release();
  hover(null);
});
