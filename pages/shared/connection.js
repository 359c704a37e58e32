// Whether the server can be reached. Streamlit tells that only in an attribute of its page.

const ATTRIBUTE = "data-test-connection-state";
const app = document.querySelector(`[${ATTRIBUTE}]`);

export const isConnected = () => app.getAttribute(ATTRIBUTE) === "CONNECTED" && navigator.onLine;

/** Call `listener()` whenever that may have changed, until `signal` aborts. */
export function onConnection(listener, signal) {
  const observer = new MutationObserver(listener);
  observer.observe(app, { attributeFilter: [ATTRIBUTE] });
  signal?.addEventListener("abort", () => observer.disconnect());
  for (const type of ["online", "offline"]) window.addEventListener(type, listener, { signal });
}
