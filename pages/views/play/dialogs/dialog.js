// The one modal dialog, which each of the other files here can fill. The game is paused behind it.

import { element } from "../../../shared/base.js";
import { button } from "../../../shared/board/board.js";

export class Dialog {
  constructor(onToggle) {
    this.onToggle = onToggle;
    this.node = element("dialog", {
      className: "dialog",
      onclick: ({ target }) => {
        if (target === this.node) this.close(); // on the backdrop
      },
      onclose: () => this.isOpen || this.close(), // by Escape, unless it has been opened again
    });
  }

  get isOpen() {
    return this.node.open;
  }

  /** `onClose` lets go of whatever the `content` holds. */
  open({ title, content, onClose }) {
    this.onClose?.();
    this.onClose = onClose;
    const close = Object.assign(
      button("×", () => this.close()),
      { className: "close", ariaLabel: "Close" },
    );
    const header = element("header", {}, element("h2", {}, title), close);
    this.node.ariaLabel = title;
    this.node.replaceChildren(element("div", { tabIndex: -1 }, header, ...content));
    this.node.showModal();
    (this.node.querySelector("[autofocus]") ?? this.node.firstChild).focus();
    this.onToggle();
  }

  close() {
    this.node.close();
    this.node.replaceChildren();
    this.onClose?.();
    this.onClose = undefined;
    this.onToggle();
  }
}
