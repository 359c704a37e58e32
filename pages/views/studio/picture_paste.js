// Sends a picture that is pasted anywhere on the page to the server.

import { componentOf } from "../../shared/base.js";

class PasteListener {
  constructor() {
    document.addEventListener("paste", this.onPaste);
  }

  update({ data, setTriggerValue }) {
    this.mostBytes = data.mostBytes;
    this.send = (base64) => setTriggerValue("file", { base64 });
  }

  onPaste = (event) => {
    const { files, types } = event.clipboardData;
    const file = [...files].find(({ type }) => type.startsWith("image/"));
    // A spreadsheet copies its cells both as text and as a picture.
    const isText = types.includes("text/plain") && event.target.closest?.("input, textarea");
    if (!file || isText) return;
    event.preventDefault();
    if (file.size > this.mostBytes) return this.send(null);
    const reader = new FileReader();
    reader.onload = () => this.send(reader.result.split(",")[1]);
    reader.readAsDataURL(file);
  };

  remove() {
    document.removeEventListener("paste", this.onPaste);
  }
}

export default componentOf(PasteListener);
