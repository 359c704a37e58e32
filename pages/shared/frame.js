// What every page needs of the browser, beyond what Streamlit does.

import { isConnected, onConnection } from "./connection.js";

// Streamlit adds a step to the history whenever a control changes the URL. Only a change of page
// should, so that Back leaves the page.
const pushState = history.pushState.bind(history);
history.pushState = (state, unused, url) => {
  const isSamePage = new URL(url, location.href).pathname === location.pathname;
  if (isSamePage) history.replaceState(state, unused, url);
  else pushState(state, unused, url);
};

// A new server knows none of the page's fragments, and ignores their clicks until a full run.
let rerun;
onConnection(() => isConnected() && rerun());

export default function ({ data, setStateValue }) {
  // Plotly is large, so the home page loads it while the server is still at work.
  if (data.isHome) import("./chart.js");
  rerun = () => setStateValue("reconnected", Date.now());
  // Popovers lie outside the app's element, and need its theme for `light-dark()`.
  const { colorScheme } = getComputedStyle(document.querySelector(".stApp"));
  document.documentElement.style.colorScheme = colorScheme;
}
