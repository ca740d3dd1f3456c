// What the mouse, a finger and the keyboard do with a spot.
import { send } from "../connection.js";
import { byId } from "../dom.js";
import { pointAt } from "../speaking.js";
import { state, update, watch } from "../state.js";
import { ghosts, outlines } from "./marks.js";
import { topOf } from "./shapes.js";
import { cellOf, objectSpot, objectsIn, stands } from "./spots.js";
import { setLayer } from "./stage.js";

export function click(spot) {
  if (state.tool === "point") pointAt(spot);
  if (state.tool === "delete") remove(spot);
  if (state.tool === "add") {
    send({ do: "add", color: byId("color").value, shape: byId("shape").value, spot: spot.point });
  }
}

export function remove({ object }) {
  if (object) send({ do: "delete", object: object.center });
}

export function move(object, spot) {
  if (spot.object !== object) send({ do: "move", object: object.center, spot: spot.point });
}

let hovered;

// Outlines and names a spot, or nothing. A `carried` object shows about where it would land.
export function hover(spot, carried) {
  state.carrying = Boolean(carried);
  const name = spot ? (carried ? `Moving the ${objectSpot(carried).name} to ${spot.name}` : spot.name) : "";
  if (name === hovered) return;
  byId("under").textContent = hovered = name;
  setLayer("hover", !spot ? [] : carried ? ghosts([landing(carried, spot)]) : outlines([spot.box], undefined, 0.03));
}

function landing(object, spot) {
  const below = objectsIn(cellOf(spot.point)).find((each) => each !== object);
  const [x, y] = spot.box.center;
  return { ...object, center: [x, y, (below ? topOf(below)[2] : 0) + object.size[2] / 2] };
}

// An object that has gone can no longer be "this".
watch(["scene"], ({ pointing }) => {
  hover(null);
  const gone = Object.keys(pointing).filter((role) => pointing[role]?.object && !stands(pointing[role].object));
  if (gone.length) update({ pointing: { ...pointing, ...Object.fromEntries(gone.map((role) => [role, undefined])) } });
});
