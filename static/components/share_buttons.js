// Handles taps on the buttons of templates/components/share.html, even those added later.

import { share } from "./share.js";

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-poster]");
  if (button) share(JSON.parse(button.dataset.poster));
});
