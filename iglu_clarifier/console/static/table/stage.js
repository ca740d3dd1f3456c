// The renderer, the lights and the layers. It draws only after a change.
import { byId, element } from "../dom.js";
import THREE from "./three.js";

export const stage = byId("stage");
export const camera = new THREE.PerspectiveCamera(30);
camera.up.set(0, 0, 1);

const renderer = new THREE.WebGLRenderer({ antialias: true, alpha: true });
export const canvas = stage.appendChild(renderer.domElement);

const world = new THREE.Scene();
const sun = new THREE.DirectionalLight(0xffffff, 0.4);
world.add(new THREE.AmbientLight(0xffffff, 0.64), sun);
const layers = new Map();
let due = false;
// Where a label is tried: to the sides, above and below, and then aslant, up to so many pixels away.
const WAYS = [[1, 0], [-1, 0], [0, -1], [0, 1], [1, -1], [-1, -1], [1, 1], [-1, 1]];
const [MAX_GAP, MAX_AVOIDED] = [200, 300];

export const layer = (name) => layers.get(name)?.children ?? [];

// Replaces a layer's objects, and frees what the old ones held unless it is marked `shared`.
export function setLayer(name, objects) {
  const old = layers.get(name);
  old?.traverse((each) => {
    each.userData.tag?.remove();
    each.userData.line?.remove();
    if (each.isInstancedMesh) each.dispose();
    if (!each.isMesh) return;
    if (!each.geometry.shared) each.geometry.dispose();
    if (!each.material.shared) [each.material, each.material.map].forEach((held) => held?.dispose());
  });
  if (old) world.remove(old);
  const group = new THREE.Group();
  objects.forEach((each) => group.add(each));
  layers.set(name, group);
  world.add(group);
  redraw();
}

// An element that floats above a point of the table. Add the result to a layer.
// With `aside` it keeps off all objects, and a line leads from it to the point.
export function tagAt(point, tag, aside = false) {
  const anchor = new THREE.Object3D();
  anchor.position.set(...point);
  anchor.userData.tag = byId("tags").appendChild(tag);
  tag.classList.add("tag");
  if (aside) anchor.userData.line = byId("tags").insertBefore(element("i"), byId("tags").firstChild);
  return anchor;
}

// Where a point of the table is on the stage, in CSS pixels.
export function onScreen(point) {
  const { x, y } = new THREE.Vector3(...point).project(camera);
  return [((1 + x) * stage.clientWidth) / 2, ((1 - y) * stage.clientHeight) / 2];
}

export function redraw() {
  if (!due) requestAnimationFrame(draw);
  due = true;
}

function draw() {
  due = false;
  // From over the viewer's left shoulder, so that the three visible faces of a block differ.
  sun.position.set(-0.3, 0.3, 1).applyQuaternion(camera.quaternion);
  renderer.render(world, camera);
  placeTags();
  stage.dispatchEvent(new Event("drawn"));
}

const meet = (a, b) => a.left < b.left + b.width && b.left < a.left + a.width && a.top < b.top + b.height && b.top < a.top + a.height;

function boxOf({ center, size }) {
  const reach = Math.hypot(size[0], size[1]) / 2;
  const corners = [[1, 0], [-1, 0], [0, 1], [0, -1]].flatMap(([x, y]) =>
    [-1, 1].map((z) => onScreen([center[0] + x * reach, center[1] + y * reach, center[2] + (z * size[2]) / 2])),
  );
  const [xs, ys] = [0, 1].map((axis) => corners.map((corner) => corner[axis]));
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  return { left, top, width: Math.max(...xs) - left, height: Math.max(...ys) - top };
}

// The nearest place around its point that is on the stage and covers nothing.
function besidePoint({ x, y, width, height }, taken) {
  for (let gap = 8; gap < MAX_GAP; gap += 10) {
    for (const [across, down] of WAYS) {
      const [left, top] = [x + across * (gap + width / 2) - width / 2, y + down * (gap + height / 2) - height / 2];
      const fits = left >= 0 && top >= 0 && left + width <= stage.clientWidth && top + height <= stage.clientHeight;
      if (fits && !taken.some((other) => meet({ left, top, width, height }, other))) return { left, top };
    }
  }
}

// A tag that would cover another goes above it.
function placeTags() {
  const boxes = [];
  world.traverse(({ userData: { tag, line }, position }) => {
    if (!tag) return;
    const [x, y] = onScreen(position.toArray());
    const [width, height] = [tag.offsetWidth, tag.offsetHeight];
    boxes.push({ tag, line, x, y, width, height, left: x - width / 2, top: y - height - 4 });
  });
  boxes.sort((a, b) => Boolean(a.line) - Boolean(b.line) || b.top - a.top);
  const shown = boxes.some((box) => box.line) ? layer("objects").flatMap((mesh) => mesh.userData.objects ?? []) : [];
  const objects = shown.slice(0, MAX_AVOIDED).map(boxOf);
  boxes.forEach((box, index) => {
    const earlier = boxes.slice(0, index);
    if (box.line) Object.assign(box, besidePoint(box, [...objects, ...earlier]));
    for (const other of earlier) if (meet(box, other)) box.top = other.top - box.height;
    box.tag.style.transform = `translate(${Math.round(box.left)}px, ${Math.round(box.top)}px)`;
    const way = [box.left + box.width / 2 - box.x, box.top + box.height / 2 - box.y];
    const transform = `translate(${box.x}px, ${box.y}px) rotate(${Math.atan2(way[1], way[0])}rad)`;
    if (box.line) Object.assign(box.line.style, { transform, width: `${Math.hypot(...way)}px` });
  });
}

export function fitCanvas() {
  renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
  renderer.setSize(stage.clientWidth, stage.clientHeight);
  camera.aspect = stage.clientWidth / Math.max(stage.clientHeight, 1);
  camera.updateProjectionMatrix();
}

canvas.addEventListener("webglcontextrestored", redraw);
