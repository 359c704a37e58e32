// Sends a picture, a file or text that is pasted or dropped anywhere on the page to the server.

import { componentOf } from "../../shared/base.js";

const DROP_ZONE = '[data-testid="stFileUploaderDropzone"]'; // which takes its files by itself

class PasteListener {
  constructor(_, { signal }) {
    const on = (type, listener) => document.addEventListener(type, listener, { signal });
    on("paste", (event) => this.onPaste(event));
    on("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
    on("drop", (event) => {
      const [file] = event.dataTransfer.files;
      if (file && !event.target.closest?.(DROP_ZONE)) this.send(event, file.name, file);
    });
  }

  update({ data, setTriggerValue }) {
    Object.assign(this, { mostBytes: data.mostBytes, setTriggerValue });
  }

  /** A spreadsheet copies its cells both as rows of text and as a picture. The rows are exact. */
  onPaste(event) {
    const [file] = event.clipboardData.files;
    const text = event.clipboardData.getData("text/plain");
    const isRows = /\S[\t\n]\s*\S/.test(text) || (!file && text.trimStart().startsWith("["));
    if (text && event.target.closest?.("input, textarea")) return;
    if (isRows) this.send(event, "your paste", new Blob([text]));
    else if (file)
      this.send(event, file.type.startsWith("image/") ? "your picture" : file.name, file);
  }

  send(event, name, content) {
    event.preventDefault();
    const send = (base64) => this.setTriggerValue("file", { name, base64 });
    if (content.size > this.mostBytes) return send(null);
    const reader = new FileReader();
    reader.onload = () => send(reader.result.split(",")[1] ?? "");
    reader.readAsDataURL(content);
  }
}

export default componentOf(PasteListener);
