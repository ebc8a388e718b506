// A file input takes no folders, so this opens them and hands it the ads inside.

const form = document.querySelector("[data-paperwork]");
const zone = form.querySelector(".drop");
const input = zone.querySelector("input");
const paperwork = form.dataset.paperwork.split(" ");

const isHidden = (name) => name.startsWith(".") || name === "__MACOSX";
const mayBeAd = ({ name }) => !isHidden(name) && !paperwork.some((end) => name.toLowerCase().endsWith(end));

function choose(files) {
  const chosen = new DataTransfer();
  for (const file of files) chosen.items.add(file);
  input.files = chosen.files;
  input.dispatchEvent(new Event("change", { bubbles: true }));
}

async function* filesIn(folder) {
  const reader = folder.createReader();
  // It gives a hundred entries at a time, and then none.
  const next = () => new Promise((resolve, reject) => reader.readEntries(resolve, reject));
  for (let entries = await next(); entries.length; entries = await next()) {
    for (const entry of entries.filter(mayBeAd)) {
      if (entry.isDirectory) yield* filesIn(entry);
      else yield await new Promise((resolve, reject) => entry.file(resolve, reject));
    }
  }
}

zone.addEventListener("dragover", (event) => {
  event.preventDefault();
  zone.classList.add("over");
});
zone.addEventListener("dragleave", () => zone.classList.remove("over"));
zone.addEventListener("drop", async (event) => {
  event.preventDefault();
  zone.classList.remove("over");
  const dropped = [...event.dataTransfer.items]
    .filter((item) => item.kind === "file")
    .map((item) => {
      const entry = item.webkitGetAsEntry();
      return entry?.isDirectory ? Array.fromAsync(filesIn(entry)) : item.getAsFile();
    });
  choose((await Promise.all(dropped)).flat());
});

form.querySelector("[data-choose-folder]").addEventListener("click", () => {
  const picker = Object.assign(document.createElement("input"), { type: "file", webkitdirectory: true });
  picker.addEventListener("change", () => choose([...picker.files].filter(mayBeAd)));
  picker.click();
});
