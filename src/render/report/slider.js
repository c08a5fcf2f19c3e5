const figure = document.getElementById("positions");
const frames = JSON.parse(figure.querySelector("script").textContent);
const slider = figure.querySelector("input");
slider.parentElement.hidden = false;
slider.addEventListener("input", () => {
  const [title, top, depths, labels] = frames[slider.value];
  for (const heading of figure.querySelectorAll("title, .title")) heading.textContent = title;
  figure.querySelector(".scale-top").textContent = top;
  for (const cell of figure.querySelectorAll(".shade")) {
    cell.setAttribute("fill-opacity", depths[cell.dataset.square] / 100);
  }
  for (const value of figure.querySelectorAll(".value")) {
    value.textContent = labels[value.dataset.square];
  }
});
