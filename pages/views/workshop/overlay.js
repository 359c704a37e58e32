// Shows nothing. It hands the editor what takes time to compute, so that clicks never wait for it.

export default function ({ data }) {
  window.mazeOverlay = data; // for an editor that loads later
  window.dispatchEvent(new Event("mazeoverlay"));
}
