// The stop button, and Escape wherever the focus is.
import { send } from "./connection.js";
import { byId } from "./dom.js";
import { state, update } from "./state.js";

function stop() {
  send({ do: "stop" });
  update({ pointing: {} });
}

byId("stop").addEventListener("click", stop);
// An object can be carried only where there is no robot, and Escape then puts it down.
addEventListener("keydown", (event) => event.key === "Escape" && !event.repeat && !state.carrying && stop(), true);
