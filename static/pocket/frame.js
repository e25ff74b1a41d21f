// Runs first in each page of the pocket edition, and rewrites addresses that start at "/" to stay
// in the edition's folder. It is a classic script, not a module, so that it runs before any tap.

{
  const root = window.frameElement?.dataset.root;
  if (root) keepInside(parent.pocket);
  // Back restored this frame before the shell ran. Stop, since the shell will load it again.
  else if (window.frameElement) stop();
  else openInShell();

  /** Reopens this page inside the shell, if it was opened in a tab of its own. */
  function openInShell() {
    const { pathname, search } = location;
    const at = pathname.lastIndexOf("/app/");
    location.replace(`${pathname.slice(0, at)}/#${pathname.slice(at + "/app".length)}${search}`);
  }

  function keepInside(shell) {
    const mend = (element, attribute) => {
      // Drop the origin, which is included when a script copies `form.action` or `link.href`.
      const address = element?.getAttribute(attribute)?.replace(`${location.origin}/`, "/");
      if (!address?.startsWith("/")) return;
      const path = address.startsWith(`${root}/`) ? address.slice(root.length) : address;
      element.setAttribute(attribute, shell.addressFor(path));
    };
    const mendLink = ({ target }) => {
      const link = target.closest?.(`a[href^="/"], a[href^="${location.origin}/"]`);
      mend(link, "href");
      // Chromium fetches such a link without asking the service worker.
      link?.removeAttribute("download");
    };
    // These listeners run last, so the page's own scripts see the addresses before they change.
    for (const kind of ["click", "auxclick", "contextmenu"]) {
      addEventListener(kind, (event) => event.defaultPrevented || mendLink(event));
    }
    addEventListener("submit", ({ target, submitter }) => {
      mend(target, "action");
      mend(submitter, "formaction");
    });

    for (const name of ["pushState", "replaceState"]) {
      const change = history[name].bind(history);
      history[name] = (...given) => {
        change(...given);
        queueMicrotask(shell.follow);
      };
    }
    for (const kind of ["DOMContentLoaded", "pageshow", "popstate"]) {
      addEventListener(kind, shell.follow);
    }
    addEventListener("pointerdown", shell.comeToTheFront);

    // `isLeaving` reads this. It is set here, since a link can be tapped before any module has run.
    const noteLeaving = (isSo) => document.documentElement.toggleAttribute("data-leaving", isSo);
    addEventListener("beforeunload", () => noteLeaving(true));
    addEventListener("pagehide", () => noteLeaving(false));
  }
}
