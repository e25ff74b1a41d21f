import { overtype } from "../game/overtype.js";

overtype(document, (element) => element.matches(".total [type=text]"));
