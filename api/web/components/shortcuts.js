// Keys that press a view's buttons, wherever the focus is.
import { element, isAt, isInField } from "../lib/dom.js";
import { untilLeft } from "../lib/tasks.js";

// A click also leaves the focus on a control, but only a user who came by Tab expects Space to
// press that control.
let movesByTab = false;
addEventListener("keydown", ({ key }) => (movesByTab ||= key === "Tab"));
addEventListener("pointerdown", () => (movesByTab = false));

/** Whether the control that has the focus needs this key itself. @param {KeyboardEvent} event */
function isForControl(event) {
    if (event.key !== " ") return isInField(event);
    return movesByTab && isAt(event, "button, [type=checkbox]");
}

/** They last until the view is left. @param {Record<string, string>} buttons their ids, by key */
export function addShortcuts(buttons) {
    /** @param {KeyboardEvent} event */
    function handle(event) {
        const modified = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
        if (!buttons[event.key] || modified || isForControl(event)) return;
        // Also on its release, which is when Space would press the control that has the focus.
        event.preventDefault();
        if (event.type === "keydown") element(buttons[event.key]).click();
    }
    document.addEventListener("keydown", handle, { signal: untilLeft() });
    document.addEventListener("keyup", handle, { signal: untilLeft() });
}
