// What Streamlit lacks: keys that tell typing from deciding, boxes that keep their text, and scrolling to a highlight.
if (!window.deskReady) {
  const NOTE = '[class*="st-key-note-"] input';
  // Until a form has its button, Enter does nothing.
  const FORM_BOX = '.stForm:has(.stFormSubmitButton button) [class*="st-key-focus-"] :is(input, textarea)';
  const KEPT_BOX = '[class*="typed-"] :is(input, textarea)';
  const HARMLESS = "sbwog"; // keys that decide nothing
  const SHORTCUTS = `${HARMLESS}naxpfkyvtdu`;
  const TIME_TO_SEE = 400; // the server waits as long, but cannot know when a slow browser drew the item
  const PAUSE = 1000; // letters that follow each other sooner are one piece of typing

  let drawnAt = 0;
  let typedAt = -Infinity;
  let awaited = null; // a box that was asked for and is not drawn yet, and the letters meant for it
  const isIdle = () => document.querySelector(".stApp").dataset.testScriptState === "notRunning";
  const tooSoon = (at) => at - drawnAt < TIME_TO_SEE;
  const isTyping = (at) => awaited !== null || at - typedAt < PAUSE;
  window.deskReady = (at = performance.now()) => !tooSoon(at) && !isTyping(at);

  // As if it were typed: React overlooks a plain assignment, and Streamlit takes a value when its box is left.
  const write = (box, text) => {
    Object.getOwnPropertyDescriptor(Object.getPrototypeOf(box), "value").set.call(box, text);
    box.dispatchEvent(new Event("input", { bubbles: true }));
    setTimeout(() => box.dispatchEvent(new FocusEvent("focusout", { bubbles: true })));
  };

  // The text of a box whose key holds one from ui/text_boxes.py stays in this tab, through reloads.
  const nameOf = (box) => box.closest('[class*="typed-"]').className.match(/typed-\w+/)[0];
  const tooLong = new Map(); // for the tab's storage
  window.addEventListener("input", ({ target: box }) => {
    if (!box.matches(KEPT_BOX)) return;
    try {
      tooLong.delete(nameOf(box));
      sessionStorage.setItem(nameOf(box), box.value);
    } catch {
      tooLong.set(nameOf(box), box.value);
    }
  }, true);
  const putBack = (box) => {
    const text = tooLong.get(nameOf(box)) ?? sessionStorage.getItem(nameOf(box));
    if (text !== null && text !== box.value) write(box, text);
  };

  const awaitBox = (selector) => {
    const ours = (awaited = { selector, text: "" });
    let wasIdle = false;
    const watch = setInterval(() => { // the press may have been refused, or have needed no form
      const idle = isIdle() && !document.querySelector(".st-key-choices .stForm:not(:has(button))");
      if (awaited === ours && idle && wasIdle) awaited = null;
      if (awaited !== ours) clearInterval(watch);
      wasIdle = idle;
    }, PAUSE / 2);
  };
  const deliver = () => {
    const box = awaited && isIdle() && document.querySelector(awaited.selector);
    if (!box) return;
    box.focus();
    if (awaited.text) write(box, box.value + awaited.text);
    box.setSelectionRange(box.value.length, box.value.length);
    awaited = null;
  };

  window.addEventListener("pointerdown", () => (typedAt = -Infinity), true);
  window.addEventListener("click", (event) => {
    const choice = event.target.closest('.st-key-choices button, [class*="st-key-undo-"] button');
    if (!choice || choice.closest('[class*="st-key-cancel-"]')) return;
    if (choice.closest(".st-key-choices") && tooSoon(event.timeStamp)) event.stopImmediatePropagation();
    else if (choice.closest('[class*="-asks-"]')) awaitBox(FORM_BOX);
  }, true);
  window.addEventListener("paste", (event) => {
    if (!awaited) return;
    awaited.text += event.clipboardData.getData("text");
    event.preventDefault();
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

  const swallow = (event) => {
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  const keyInBox = (event) => {
    if (event.key === "Escape") {
      event.target.closest(".st-key-choices")?.querySelector('[class*="st-key-cancel-"] button')?.click();
      event.target.blur();
    } else if (event.key === "Enter" && event.target.matches(`${NOTE}, [type="search"]`)) {
      event.target.blur();
    }
  };
  const letterOutsideBox = (event, key) => {
    const at = event.timeStamp;
    if (key === "ư" && !isTyping(at)) { // what Telex makes of W
      document.querySelector('[class*="st-key-whole-"] button')?.click();
    } else if (isTyping(at) || (/\p{L}/u.test(key) && !SHORTCUTS.includes(key))) {
      typedAt = at; // a word whose box has gone, or that never had one
      swallow(event);
    } else if (key === "n") {
      swallow(event);
      awaitBox(NOTE);
      deliver();
    } else if (!HARMLESS.includes(key) && (event.repeat || tooSoon(at))) {
      event.stopImmediatePropagation();
    } else if (SHORTCUTS.includes(key) && document.querySelector(`[class*="-asks-${key.toUpperCase()}"]`)) {
      awaitBox(FORM_BOX);
    }
  };
  window.addEventListener("keydown", (event) => {
    if (!document.querySelector(".st-key-desk") || !event.key) return;
    const composes = event.isComposing || event.keyCode === 229; // an input method has the key
    if (!composes && ["Enter", "Escape", "Tab"].includes(event.key)) typedAt = -Infinity;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const isCharacter = event.key.length === 1;
    if (awaited) {
      // Telex puts an accent on a letter by rubbing it out and sending another.
      if (event.key === "Backspace") awaited.text = awaited.text.slice(0, -1);
      else if (isCharacter && !event.repeat) awaited.text += event.key;
      if (isCharacter) typedAt = event.timeStamp;
      if (!/^F\d/.test(event.key)) swallow(event);
    } else if (event.target.matches("input, textarea")) {
      if (isCharacter || composes) typedAt = event.timeStamp;
      else keyInBox(event);
    } else if (composes) {
      event.stopImmediatePropagation();
    } else if (isCharacter) {
      letterOutsideBox(event, event.key.toLowerCase());
    }
  }, true);

  const onceEach = (selector, action) => {
    const seen = new WeakSet();
    return () => {
      for (const element of document.querySelectorAll(selector)) {
        if (!seen.has(element)) {
          seen.add(element);
          action(element);
        }
      }
    };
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
  let lastItem;
  const watchers = [
    onceEach(".st-key-choices :is(.stButton, .stFormSubmitButton) button", () => (drawnAt = performance.now())),
    onceEach(".st-key-choices .stButton button", () => awaited?.selector === FORM_BOX && (awaited = null)),
    onceEach(KEPT_BOX, putBack),
    onceEach(FORM_BOX, (box) => box.focus()),
    deliver,
    onceEach('[role="dialog"]', (dialog) => { // it is drawn outside the element that has the theme
      dialog.style.colorScheme = getComputedStyle(document.querySelector(".stApp")).colorScheme;
    }),
    onceEach(".tl-passage", keepMarkInSight),
    onceEach(".tl-article", (article) => { // on a phone the page itself scrolls
      if (article.dataset.item !== lastItem) article.closest(".stMain")?.scrollTo(0, 0);
      lastItem = article.dataset.item;
    }),
  ];
  const noticeNew = () => watchers.forEach((watch) => watch());
  noticeNew();
  new MutationObserver(noticeNew).observe(document.body, {
    childList: true, subtree: true, attributeFilter: ["data-test-script-state"],
  });
}
