// What Streamlit's own shortcuts lack: focus, scrolling to a highlight, and a pause before a new item.
if (!window.deskReady) {
  const NOTE = '[class*="st-key-note-"] input';
  const HARMLESS = "sbwnog"; // keys that decide nothing

  // The server waits as long, but cannot know when a slow browser drew the item.
  const TIME_TO_SEE = 400;
  let drawnAt = 0;
  window.deskReady = (at = performance.now()) => at - drawnAt >= TIME_TO_SEE;
  const tooSoon = (event) => !window.deskReady(event.timeStamp);

  window.addEventListener("click", (event) => {
    const choice = event.target.closest(".st-key-choices button");
    if (choice && !choice.closest('[class*="st-key-cancel-"]') && tooSoon(event)) event.stopImmediatePropagation();
  }, true);

  window.addEventListener("click", (event) => { // what was clicked stays under the pointer
    const paper = event.target.closest(".tl-paper");
    if (!paper) return;
    const before = paper.getBoundingClientRect();
    paper.classList.toggle("tl-zoomed");
    const after = paper.getBoundingClientRect();
    const scale = after.width / before.width;
    paper.parentElement.scrollBy(
      after.left + (event.clientX - before.left) * scale - event.clientX,
      after.top + (event.clientY - before.top) * scale - event.clientY,
    );
  });

  window.addEventListener("keydown", (event) => {
    if (!document.querySelector(".st-key-desk")) return;
    const typing = event.target.matches("input, textarea");
    const plain = !(event.ctrlKey || event.metaKey || event.altKey || event.isComposing);
    const decides = plain && !typing && event.key?.length === 1 && !HARMLESS.includes(event.key);
    if (decides && (event.repeat || tooSoon(event))) {
      event.stopImmediatePropagation();
    } else if (plain && !typing && event.key === "n") {
      event.preventDefault();
      document.querySelector(NOTE)?.focus();
    } else if (plain && typing && event.key === "Escape") {
      event.target.closest(".st-key-choices")?.querySelector('[class*="st-key-cancel-"] button')?.click();
      event.target.blur();
    } else if (plain && event.key === "Enter" && event.target.matches(`${NOTE}, [type="search"]`)) {
      event.target.blur();
    }
  }, true);

  const seen = new WeakSet();
  const onceEach = (selector, action) => {
    for (const element of document.querySelectorAll(selector)) {
      if (!seen.has(element)) {
        seen.add(element);
        action(element);
      }
    }
  };
  // A pane shrinks once the buttons or a form are drawn under it. Whoever scrolls it takes over.
  const keepMarkInSight = (pane) => {
    const mark = pane.querySelector(".tl-differs, .tl-value, .tl-box-figure") ?? pane.querySelector("mark, .tl-box-band");
    if (!mark) return;
    const resizes = new ResizeObserver(() => {
      if (!pane.isConnected) return resizes.disconnect();
      const [inner, outer] = [mark.getBoundingClientRect(), pane.getBoundingClientRect()];
      if (inner.bottom > outer.bottom - 24 || inner.top < outer.top) pane.scrollTop += inner.top - outer.top - outer.height / 2;
      if (inner.right > outer.right) pane.scrollLeft += inner.right - outer.right + 24;
    });
    resizes.observe(pane);
    for (const move of ["wheel", "pointerdown", "focus"]) pane.addEventListener(move, () => resizes.disconnect(), { passive: true });
  };
  const noticeNew = () => {
    onceEach(".st-key-choices :is(.stButton, .stFormSubmitButton) button", () => (drawnAt = performance.now()));
    // Until a form has its button, Enter does nothing.
    onceEach('.stForm:has(.stFormSubmitButton button) [class*="st-key-focus-"] :is(input, textarea)', (box) => box.focus());
    onceEach('[role="dialog"]', (dialog) => { // it is drawn outside the element that has the theme
      dialog.style.colorScheme = getComputedStyle(document.querySelector(".stApp")).colorScheme;
    });
    onceEach(".tl-passage", keepMarkInSight);
  };
  noticeNew();
  new MutationObserver(noticeNew).observe(document.body, { childList: true, subtree: true });
}
