// What every component starts with.

/** A new element with these properties and children. Strings among the children stay text. */
export function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

/** Whether the screen is that of a phone held upright. */
export const isUpright = () => matchMedia("(max-width: 640px) and (orientation: portrait)").matches;

/** Have the browser save `content`, a string or a Blob, as a file. */
export function saveFile(name, content) {
  const href = URL.createObjectURL(new Blob([content]));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * A Streamlit component from a class with `constructor(root, component)`, `update(component)`
 * and, if it has anything to stop, `remove()`. The constructor's `component.signal` aborts then too.
 * Streamlit calls the component again on each change of data or theme, so the instance is kept on
 * its parent element.
 */
export function componentOf(View) {
  return (component) => {
    const parent = component.parentElement;
    const { signal } = (parent.life ??= new AbortController());
    parent.view ??= new View(parent.appendChild(element("div")), { ...component, signal });
    parent.view.update(component);
    signal.onabort = () => parent.view.remove?.();
    // Streamlit also cleans up after an update that was overtaken, when the component stays.
    return () => setTimeout(() => parent.isConnected || parent.life.abort());
  };
}
