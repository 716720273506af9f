// The bar that tells the user what has happened. It holds one message at a time.
import { button, byId, element } from "./dom";

const bar = byId("notice", HTMLElement);

export function clearNotice(): void {
  bar.replaceChildren();
}

/** Clears a message that is no error and offers nothing, since it would cover the text that the user is typing. */
export function clearPlainNotice(): void {
  bar.querySelector(".info:not(:has(.offer))")?.remove();
}

export function notify(kind: "info" | "error", text: string, offer?: { label: string; accept: () => void }): void {
  const notice = element("div", `notice ${kind}`, element("p", "", text));
  if (offer) {
    const accept = () => {
      clearNotice();
      offer.accept();
    };
    notice.append(button("offer", offer.label, accept));
  }
  notice.append(button("quiet", "Dismiss", clearNotice));
  bar.replaceChildren(notice);
}
