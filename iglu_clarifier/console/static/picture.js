// The camera's picture, live, in place of the drawn table.
import { byId } from "./dom.js";
import { watch } from "./state.js";

const [button, picture] = [byId("show-camera"), byId("camera")];
let timer;

const isOn = () => button.getAttribute("aria-pressed") === "true";
const fetchNext = () => (picture.src = `camera.jpg${location.search}&at=${Date.now()}`);

function show(on) {
  clearTimeout(timer);
  button.setAttribute("aria-pressed", on);
  picture.hidden = !on;
  if (on) fetchNext();
}

for (const end of ["load", "error"]) {
  picture.addEventListener(end, () => isOn() && (timer = setTimeout(fetchNext, 300)));
}
button.addEventListener("click", () => show(!isOn()));
watch(["has_camera"], ({ has_camera }) => {
  button.hidden = !has_camera;
  if (!has_camera) show(false);
});
