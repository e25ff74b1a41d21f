// Typing replaces a figure. With a caret, 500 typed over 100 would make 500100.

export function overtype(within, isFigure) {
  within.addEventListener("focusin", ({ target }) => isFigure(target) && target.select());
  // The tap itself would put a caret in place of the selection.
  within.addEventListener("mousedown", (event) => {
    if (!isFigure(event.target) || event.target === document.activeElement) return;
    event.preventDefault();
    event.target.focus();
  });
}
