import { enterMovesOn } from "./game/next_box.js";
import { keepTyped } from "./keep_typed.js";

enterMovesOn(document.querySelector("main form"), ".field :is(input, select)");
keepTyped();
