"use strict";
const filters = document.getElementById("filters");
const menus = [...filters.querySelectorAll("select")];
const search = document.getElementById("search");
const cards = [...document.querySelectorAll("#errors article")].map((element) => ({
  element,
  // Without the labels, which every card has.
  text: [...element.querySelectorAll("[data-text]")]
    .map((part) => part.textContent.toLowerCase())
    .join(" "),
}));

function update() {
  const words = search.value.toLowerCase().split(/\s+/);
  for (const { element, text } of cards) {
    element.hidden = !(
      menus.every((menu) => !menu.value || element.dataset[menu.id] === menu.value) &&
      words.every((word) => text.includes(word))
    );
  }
  const shown = cards.filter(({ element }) => !element.hidden).length;
  document.getElementById("count").textContent = `Showing ${shown} of ${cards.length}`;
}

filters.addEventListener("input", update);
filters.addEventListener("change", update);
// A browser may restore the controls when it returns to the page.
window.addEventListener("pageshow", update);
filters.hidden = cards.length === 0;
update();
