// Sending words, with whatever the person points at.
import { send } from "./connection.js";
import { state, update } from "./state.js";

const isWaiting = () => state.entries.some((entry) => entry.decision === "waiting");
export const openQuestion = () => (state.focus?.asks && !isWaiting() ? state.focus.id : undefined);

// Says whether it was sent. `more` adds to the order, or overrides its pointing. `question` is the
// one that was open when the person began these words: the server refuses them if it is replaced.
export function say(text, more = {}, question = undefined) {
  const { thing, place } = state.pointing;
  const pointed = [thing, place].filter(Boolean).map((spot) => spot.name).join("; ");
  const answers = state.focus?.asks ? question : undefined;
  const sent = send({ do: "say", text, thing: thing?.point, place: place?.point, pointed, answers, ...more });
  if (sent) update({ pointing: {} });
  return sent;
}

export function answer(text, pointing = {}) {
  return say(text, { thing: null, place: null, pointed: "", ...pointing, answers: state.focus.id });
}

// The second click of a double click is no second order.
export const once = (act) => (event) => event.detail < 2 && act();

// A click on `spot` (see table/spots.js) answers the open question, or else is kept for the next words.
export function pointAt(spot) {
  const wanted = state.focus?.asks && state.focus.click;
  if (wanted === "thing" && spot.object) return answer("this one", { thing: spot.point, pointed: spot.name });
  if (wanted === "place") return answer("there", { place: spot.point, pointed: spot.name });
  const { thing, place } = state.pointing;
  if (spot.key === thing?.key) return update({ pointing: { place } });
  if (spot.key === place?.key) return update({ pointing: { thing } });
  if (!spot.object || (thing && !place)) return update({ pointing: { thing, place: spot } });
  update({ pointing: { thing: spot, place: thing ? undefined : place } });
}
