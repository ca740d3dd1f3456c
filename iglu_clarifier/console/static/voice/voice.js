// The two buttons for talking: hold to talk, and keep listening.
import { byId } from "../dom.js";
import { openQuestion, say } from "../speaking.js";
import { update } from "../state.js";
import { openMicrophone } from "./microphone.js";
import { hush, isTalking, speakReplies } from "./replies.js";

const [press, listen] = [byId("press"), byId("listen")];
// People let go a moment before their last word ends.
const TAIL_MS = 250;
let microphone = null;
let opening = false;
let isHeld = false;
let tail;
// For each utterance that awaits its words: when it began, and the question that was open then.
let utterances = [];
// Speech that is noticed this soon after the microphone was deaf may have lost its beginning.
const CUT_MS = 450;
let deafAt = 0;

const show = (text) => (byId("hearing").textContent = text);
const resting = () => (microphone?.pressed && !isHeld ? "Hold the button and speak" : "Listening");

function close(problem) {
  microphone?.close();
  [microphone, utterances] = [null, []];
  listen.setAttribute("aria-pressed", false);
  speakReplies(false);
  show("");
  if (problem) update({ refused: problem });
}

function hear({ ready, speaking, heard, doubtful, problem }) {
  if (problem) return close(problem);
  if (ready) deafAt = performance.now();
  if (speaking) utterances.push({ began: performance.now(), question: openQuestion() });
  if (heard !== undefined) {
    const { began, question } = utterances.shift() ?? {};
    const isCut = began - deafAt < CUT_MS;
    if (heard) say(heard, { heard: doubtful || isCut ? "doubtful" : "sure" }, question);
  }
  speakReplies(!utterances.length);
  show(speaking ? "Hearing you" : heard === "" ? "Heard nothing" : ready || heard ? resting() : "");
}

function isQuiet() {
  if (isTalking()) deafAt = performance.now();
  return !isTalking();
}

async function open(pressed) {
  if (opening || microphone?.pressed === pressed) return;
  close();
  opening = true;
  show("Loading Whisper");
  try {
    microphone = await openMicrophone({ pressed, hear, isOpen: pressed ? () => isHeld : isQuiet });
    listen.setAttribute("aria-pressed", !pressed);
    speakReplies(true);
  } catch (error) {
    close(error.message);
  }
  opening = false;
}

function hold() {
  clearTimeout(tail);
  isHeld = true;
  hush();
  if (!microphone) open(true);
}

function letGo() {
  if (!isHeld) return;
  clearTimeout(tail);
  tail = setTimeout(() => {
    isHeld = false;
    if (microphone?.pressed) microphone.finish();
  }, TAIL_MS);
}

const isButtonKey = ({ key, repeat }) => (key === " " || key === "Enter") && !repeat;
press.addEventListener("pointerdown", (event) => {
  press.setPointerCapture(event.pointerId);
  hold();
});
press.addEventListener("keydown", (event) => isButtonKey(event) && hold());
for (const end of ["pointerup", "pointercancel", "keyup", "blur"]) press.addEventListener(end, letGo);
press.addEventListener("contextmenu", (event) => event.preventDefault());
listen.addEventListener("click", () => (microphone && !microphone.pressed ? close() : open(false)));
