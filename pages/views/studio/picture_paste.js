// Sends a picture that is pasted anywhere on the page to the server.

export default function ({ data, setTriggerValue }) {
  function onPaste(event) {
    const { files, types } = event.clipboardData;
    const file = [...files].find(({ type }) => type.startsWith("image/"));
    // A spreadsheet copies its cells both as text and as a picture.
    const isText = types.includes("text/plain") && event.target.closest?.("input, textarea");
    if (!file || isText) return;
    event.preventDefault();
    if (file.size > data.mostBytes) return setTriggerValue("file", { base64: null });
    const reader = new FileReader();
    reader.onload = () => setTriggerValue("file", { base64: reader.result.split(",")[1] });
    reader.readAsDataURL(file);
  }

  document.onpaste = onPaste;
  return () => {
    if (document.onpaste === onPaste) document.onpaste = null;
  };
}
