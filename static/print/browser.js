const button = document.querySelector(".print-yourself button");
button.hidden = false;
button.addEventListener("click", () => window.print());
