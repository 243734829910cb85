// Writes what the style sheets decided into each element, where the reader looks for hidden text.
// Returns how much text the frame shows.
() => {
  const names = [
    "display", "visibility", "opacity", "color", "background-color", "background-image", "font-size",
    "left", "top", "text-indent", "clip", "clip-path", "overflow", "width", "height",
  ];
  const elements = [...document.querySelectorAll("html, body, body *")];
  const styles = elements.map((element) => {
    const style = getComputedStyle(element);
    return names.map((name) => `${name}:${style.getPropertyValue(name).replace(/url\(.*/s, "url(x)")}`).join(";");
  });
  elements.forEach((element, index) => element.setAttribute("style", styles[index]));
  document.querySelectorAll("style").forEach((element) => element.remove());
  return document.body ? document.body.innerText.length : 0;
}
