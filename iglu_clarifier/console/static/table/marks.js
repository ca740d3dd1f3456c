// What is drawn over the objects: candidates, a plan's ghosts and arrows, and what is pointed at.
import { element } from "../dom.js";
import { answer, pointAt } from "../speaking.js";
import { state } from "../state.js";
import { instances } from "./objects.js";
import { paintOf } from "./paint.js";
import { geometryOf, shared, topOf } from "./shapes.js";
import { spotUnder, stands } from "./spots.js";
import { tagAt } from "./stage.js";
import THREE from "./three.js";

const INK = 0x1b2230;
const ACCENT = 0x1f56c9;
const GLOW = 0xffc933;
// A plan of more steps is clearer as ghosts alone.
const MAX_ARROWS = 12;

const plain = (color) => shared(`plain ${color}`, () => new THREE.MeshBasicMaterial({ color }));

// The twelve edges of a unit cube as bars, since WebGL draws lines one pixel wide.
function cage(thickness) {
  const bars = [0, 1, 2].flatMap((axis) =>
    [[-1, -1], [-1, 1], [1, -1], [1, 1]].flatMap(([a, b]) => {
      const size = [thickness, thickness, thickness];
      const at = [a / 2, b / 2];
      size[axis] += 1;
      at.splice(axis, 0, 0);
      return [...new THREE.BoxGeometry(...size).translate(...at).toNonIndexed().attributes.position.array];
    }),
  );
  return new THREE.BufferGeometry().setAttribute("position", new THREE.Float32BufferAttribute(bars, 3));
}

export function outlines(objects, color = ACCENT, thickness = 0.06, padding = 0.06) {
  const geometry = () => shared(`cage ${thickness}`, () => cage(thickness));
  return objects.length ? instances(objects, geometry, () => plain(color), padding * state.scene.cell_size) : [];
}

// A bright frame around a dark one stands out on any colour, and without colour.
const lit = (objects) => [...outlines(objects, GLOW, 0.09, 0.18), ...outlines(objects, INK, 0.05, 0.03)];

export function ghosts(objects) {
  return [...instances(objects, geometryOf, (object) => paintOf(object, 0.5)), ...outlines(objects, INK, 0.02, 0)];
}

function arrow(points) {
  const cell = state.scene.cell_size;
  const path = new THREE.CubicBezierCurve3(...points.map((point) => new THREE.Vector3(...point)));
  const head = new THREE.Mesh(new THREE.ConeGeometry(0.17 * cell, 0.4 * cell, 16), plain(INK));
  head.position.copy(path.getPoint(1));
  head.quaternion.setFromUnitVectors(new THREE.Vector3(0, 1, 0), path.getTangent(1));
  return [new THREE.Mesh(new THREE.TubeGeometry(path, 24, 0.045 * cell, 8), plain(INK)), head];
}

function above(object, cells) {
  const [x, y, z] = topOf(object);
  return [x, y, z + cells * state.scene.cell_size];
}

// An arc for a move, down for a new object, and up for one that is taken away.
function stepArrow({ from, to }) {
  if (from && to) return arrow([above(from, 0), above(from, 2.2), above(to, 1.8), above(to, 0.3)]);
  if (to) return arrow([1.2, 0.9, 0.6, 0.3].map((cells) => above(to, cells)));
  const tag = tagAt(above(from, 1.1), element("span", { className: "name" }, "take away"));
  return [...arrow([0, 0.3, 0.6, 0.9].map((cells) => above(from, cells))), tag];
}

// Of objects that are added or taken away in one column, the top one gets the arrow.
function arrows(steps) {
  const highest = new Map();
  for (const step of [...steps].sort((a, b) => (a.to ?? a.from).center[2] - (b.to ?? b.from).center[2])) {
    highest.set(step.from && step.to ? step : `${(step.to ?? step.from).center.slice(0, 2)}`, step);
  }
  return highest.size > MAX_ARROWS ? [] : [...highest.values()].flatMap(stepArrow);
}

function label({ text, objects }) {
  const top = objects.reduce((best, object) => (topOf(object)[2] > topOf(best)[2] ? object : best));
  // On a crowded table a label may lie over an object, and a click there is for the object.
  const choose = (event) => {
    const spot = spotUnder(event);
    if (event.detail < 2) spot?.object ? pointAt(spot) : answer(text);
  };
  // The same answers are buttons beside the text box, which is where the keyboard finds them.
  return tagAt(top.center, element("button", { type: "button", tabIndex: -1, onclick: choose }, text), true);
}

export function focusMarks({ asks, labels: named, about: meant, steps: given }) {
  // Someone may have taken away what the question was about.
  const labels = named.filter(({ objects }) => objects.every(stands));
  const about = meant.filter((each) => !each.color || stands(each));
  if (asks && given[0]?.source[0] && !stands(given[0].source[0])) return [];
  const isDone = ({ from, to }) => (to ? stands(to) : !stands(from));
  const steps = given.map(({ source: [from], target: [to] }) => ({ from, to })).filter((step) => asks || !isDone(step));
  const ends = (name) => steps.flatMap((step) => step[name] ?? []);
  return [
    ...lit([...about, ...labels.flatMap(({ objects }) => objects)]),
    ...labels.filter(({ objects }) => objects.length).map(label),
    ...outlines(ends("from"), INK),
    ...ghosts(ends("to")),
    ...arrows(steps),
  ];
}

export function pointingMarks({ thing, place }) {
  return Object.entries({ this: thing, there: place }).flatMap(([word, spot]) =>
    spot ? [...outlines([spot.box]), tagAt(topOf(spot.box), element("span", { className: "pointer" }, word))] : [],
  );
}
