// Light or dark follows the system, until the user chooses: a projector often wants the other one.

const KEY = "nqueens-theme";

/** @param {HTMLElement} button switches between the two */
export function setUpThemeButton(button) {
    const { dataset } = document.documentElement;
    const system = () => (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");
    withStorage((storage) => (dataset.theme = storage.getItem(KEY) ?? ""));
    button.addEventListener("click", () => {
        const wanted = (dataset.theme || system()) === "dark" ? "light" : "dark";
        const choice = wanted === system() ? "" : wanted;
        dataset.theme = choice;
        withStorage((storage) => storage.setItem(KEY, choice));
    });
}

/** @param {(storage: Storage) => void} use */
function withStorage(use) {
    try {
        use(localStorage);
    } catch {
        // The browser forbids storage, so the choice lasts only until a reload.
    }
}
