// Whether the server can be reached. Streamlit tells that only in an attribute of its page.

const ATTRIBUTE = "data-test-connection-state";
const app = document.querySelector(`[${ATTRIBUTE}]`);

export const isConnected = () => app.getAttribute(ATTRIBUTE) === "CONNECTED" && navigator.onLine;

const changes = new EventTarget();
let wasConnected = isConnected();

function check() {
  if (isConnected() === wasConnected) return;
  wasConnected = isConnected();
  changes.dispatchEvent(new Event("change"));
}

new MutationObserver(check).observe(app, { attributeFilter: [ATTRIBUTE] });
window.addEventListener("online", check);
window.addEventListener("offline", check);

/** Call `listener(isConnected)` at each change. Returns a function that stops this. */
export function onConnection(listener) {
  const tell = () => listener(isConnected());
  changes.addEventListener("change", tell);
  return () => changes.removeEventListener("change", tell);
}
