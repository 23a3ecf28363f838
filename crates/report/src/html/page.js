"use strict";

async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // Some browsers offer a local file only the older way.
    const field = document.createElement("textarea");
    field.value = text;
    field.style = "position: fixed; top: 0; opacity: 0";
    document.body.append(field);
    field.select();
    const copied = document.execCommand("copy");
    field.remove();
    return copied;
  }
}

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("button[data-copy]");
  if (button) {
    const copied = await copy(JSON.parse(button.dataset.copy));
    button.textContent = copied ? "Copied" : "Could not copy";
    setTimeout(() => (button.textContent = "Copy"), 2000);
  }
});

function unfoldTarget() {
  document.querySelector("details:target")?.setAttribute("open", "");
}
addEventListener("hashchange", unfoldTarget);
addEventListener("load", unfoldTarget);
