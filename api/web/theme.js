// Light or dark follows the system, until the user chooses: a projector often wants the other one.
// This is not a module, because a module runs only after the page has been painted once.
{
    const KEY = "nqueens-theme";
    const { dataset } = document.documentElement;
    const system = () => (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");

    /** @param {(storage: Storage) => void} use */
    const withStorage = (use) => {
        try {
            use(localStorage);
        } catch {
            // The browser forbids storage, so the choice lasts only until a reload.
        }
    };

    withStorage((storage) => (dataset.theme = storage.getItem(KEY) ?? ""));
    document.addEventListener("click", ({ target }) => {
        if (!(target instanceof Element && target.closest("#theme"))) return;
        const wanted = (dataset.theme || system()) === "dark" ? "light" : "dark";
        const choice = wanted === system() ? "" : wanted;
        dataset.theme = choice;
        withStorage((storage) => storage.setItem(KEY, choice));
    });
}
