// Makes a double click or tap count once. Its first half often changes the page, so the second would hit something else.

/** The longest pause in a double click, and how far a finger strays, in pixels. */
const DOUBLE_CLICK_MS = 500;
const DOUBLE_CLICK_REACH = 24;

/** @type {{ event: MouseEvent, button: Element } | null} */
let lastClick = null;

/**
 * @param {MouseEvent} event
 * @param {Element} button
 */
function isSecondHalf(event, button) {
  if (!lastClick) return false;
  const first = lastClick.event;
  const isSoon = event.timeStamp - first.timeStamp < DOUBLE_CLICK_MS;
  const isNear = Math.hypot(event.clientX - first.clientX, event.clientY - first.clientY) < DOUBLE_CLICK_REACH;
  // A button that stays where it is may be pressed as fast as one likes, unless that would undo the first press.
  return isSoon && isNear && (button !== lastClick.button || button.ariaPressed !== null);
}

export function ignoreDoubleClicks() {
  /** @param {MouseEvent} event */
  const screen = (event) => {
    const button = event.target instanceof Element && event.target.closest("button");
    const isFromKeyboard = event.detail === 0;
    if (!button || isFromKeyboard) return;
    if (isSecondHalf(event, button)) event.stopPropagation();
    else lastClick = { event, button };
  };
  addEventListener("click", screen, { capture: true });
}
