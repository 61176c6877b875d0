/** One process, so that all the tests share one browser. */

import "./puzzles.js";
import "./editing.js";
import "./history.js";
import "./files.js";
import "./stepping.js";
import "./safety.js";
import "./command.js";
import "./released.js";
import "./access.js";
import "./firefox.js";
