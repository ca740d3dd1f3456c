// Speaks the robot's replies with the browser's own voice.
import { state, watch } from "../state.js";

// The room still rings for so long, and the microphone lags.
const ECHO_MS = 400;
const spoken = new Set();
let isOn = false;
let quietAt = 0;

export const speakReplies = (on) => (isOn = on) || hush();
export const isTalking = () => performance.now() < quietAt;

export function hush() {
  window.speechSynthesis?.cancel();
  quietAt = Math.min(quietAt, performance.now() + ECHO_MS);
}

function speak(text) {
  // A voice that is not local would send the words to its maker.
  const voice = window.speechSynthesis?.getVoices().find((each) => each.localService && each.lang.startsWith("en"));
  if (!voice) return;
  const utterance = Object.assign(new SpeechSynthesisUtterance(text), { voice });
  utterance.onend = utterance.onerror = () => speechSynthesis.pending || (quietAt = performance.now() + ECHO_MS);
  // Some browsers never tell the end, which must not leave the microphone deaf.
  quietAt = Math.max(quietAt, performance.now()) + 2000 + 120 * text.length;
  speechSynthesis.speak(utterance);
}

// While the arm moves the page keeps quiet, since it could not hear a "stop" meanwhile.
watch(["entries", "focus"], ({ entries }) => {
  const isMoving = state.focus && !state.focus.asks;
  if (isMoving && isTalking()) hush();
  for (const { id, text, decision } of entries) {
    if (decision === "waiting" || spoken.has(id)) continue;
    spoken.add(id);
    if (isOn && text && !isMoving) speak(text);
  }
});
