// Restores a form's typed text after Back or a reload, on a page that has no script of its own.
import { keepTyped } from "./keep_typed.js";

keepTyped();
