import { messageOf, notify } from "./dom.js";
import { loadProgram } from "./engine.js";
import { Playground } from "./playground.js";

try {
  await Playground.open(await loadProgram());
} catch (error) {
  notify(`The solver could not be loaded: ${messageOf(error)}.`);
}
