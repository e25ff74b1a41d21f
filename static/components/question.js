// Asks the players a question in a modal dialog. Each choice is a label and a function to call, and
// the first one is the main button.

import { make, pressable } from "./elements.js";

export function askTable(heading, text, ...choices) {
  const dialog = make("dialog", { "aria-labelledby": "question" });
  const buttons = choices.map(([label, act], index) =>
    pressable(index ? "button" : "button.main", label, () => {
      dialog.close();
      act?.();
    }),
  );
  const title = make("h2", { id: "question" }, heading);
  dialog.append(title, make("p", text), make("div.buttons", buttons));
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
}
