// Opens a sample replay. Each is a whole page, which the report holds gzipped.

const dialog = document.querySelector("dialog");

for (const button of document.querySelectorAll("button[data-replay]")) {
  button.addEventListener("click", async () => {
    const packed = atob(document.getElementById(button.dataset.replay).textContent);
    const bytes = new Blob([Uint8Array.from(packed, (letter) => letter.charCodeAt(0))]);
    const page = await new Response(bytes.stream().pipeThrough(new DecompressionStream("gzip"))).blob();
    const frame = document.createElement("iframe");
    frame.title = dialog.querySelector("h2").textContent = button.textContent;
    frame.src = URL.createObjectURL(new Blob([page], { type: "text/html" }));
    frame.addEventListener("load", () => frame.focus());
    dialog.querySelector("div").replaceChildren(frame);
    dialog.showModal();
  });
}

dialog.querySelector("button").addEventListener("click", () => dialog.close());
dialog.addEventListener("close", () => {
  URL.revokeObjectURL(dialog.querySelector("iframe").src);
  dialog.querySelector("div").replaceChildren();
});
