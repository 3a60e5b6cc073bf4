// The page's markup. What its style sheets hide or strike through is written inline, where our reader looks.
(longest) => {
  const styled = [...document.querySelectorAll("body *")].map((element) => {
    const { display, visibility, textDecorationLine } = getComputedStyle(element);
    return { element, display, visibility, textDecorationLine };
  });
  for (const { element, display, visibility, textDecorationLine } of styled) {
    if (display === "none") element.style?.setProperty("display", "none");
    if (visibility === "hidden") element.style?.setProperty("visibility", "hidden");
    if (textDecorationLine.includes("line-through")) element.style?.setProperty("text-decoration", "line-through");
  }
  for (const element of document.querySelectorAll("noscript")) element.remove();
  return document.documentElement.outerHTML.slice(0, longest);
}
