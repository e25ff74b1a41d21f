import { enterMovesOn } from "./game/next_box.js";

enterMovesOn(document.querySelector("main form"), ".field :is(input, select)");
