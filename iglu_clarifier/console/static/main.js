// Each module below watches parts of the state and keeps one piece of the page current.
import "./stop.js";
import "./status.js";
import "./conversation.js";
import "./composer.js";
import "./operator.js";
import "./toolbar.js";
import "./picture.js";
import "./voice/voice.js";
import { connect } from "./connection.js";
import { byId } from "./dom.js";

connect();

// Loaded apart, so that the robot can still be told and stopped where there is no WebGL.
import("./table/table.js").catch((error) => {
  const text = `The table cannot be drawn in this browser (${error.message}). The rest works.`;
  byId("no-table").textContent = text;
});
