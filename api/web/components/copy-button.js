// Copy buttons.

const CONFIRMATION_MS = 1500;

/** @param {HTMLElement} source */
async function copy(source) {
    try {
        await navigator.clipboard.writeText(source.textContent ?? "");
        return true;
    } catch {
        // A page on plain HTTP, as in a classroom's network, has no navigator.clipboard.
        getSelection()?.selectAllChildren(source);
        return document.execCommand("copy");
    }
}

/**
 * Makes `button` copy the text of `source`.
 * @param {HTMLElement} button @param {HTMLElement} source
 * @param {() => Promise<void>} [whenCurrent] waits while the text is about to be replaced
 */
export function setUpCopyButton(button, source, whenCurrent) {
    const label = button.textContent;
    button.setAttribute("aria-live", "polite");
    button.addEventListener("click", async () => {
        await whenCurrent?.();
        if (!source.textContent || !source.isConnected) return;
        button.textContent = (await copy(source)) ? "Copied" : "Selected";
        setTimeout(() => (button.textContent = label), CONFIRMATION_MS);
    });
}
