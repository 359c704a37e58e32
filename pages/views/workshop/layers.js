// Shows nothing. It hands the editor what takes time to compute, so that edits never wait for it.

/** The latest data of each layer, by name. The editor may load before or after them. */
export const layers = new Map();
export const layerChanges = new EventTarget();

const announce = () => layerChanges.dispatchEvent(new Event("change"));

export default function ({ data, parentElement }) {
  layers.set(data.layer, data);
  announce();
  const dropIfRemoved = () => {
    if (parentElement.isConnected || layers.get(data.layer) !== data) return;
    layers.delete(data.layer);
    announce();
  };
  return () => setTimeout(dropIfRemoved);
}
