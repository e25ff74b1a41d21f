import { enterMovesOn } from "../game/next_box.js";
import { overtype } from "../game/overtype.js";
import { keepTyped } from "../keep_typed.js";

overtype(document, (element) => element.matches(".total [type=text]"));
enterMovesOn(document.querySelector("main form"), ".total [type=text]");
keepTyped();
