// Messages over the picture: passing news, and problems that stay until they are over.

import { byId, element } from "./dom.js";
import { OutOfTouch } from "./server.js";

const NEWS_TIME = 3000;
const ERROR_TIME = 10000;

/** @type {Map<string, {shown: HTMLElement, timer?: number}>} */
const notices = new Map();

/**
 * Replaces the notice on a subject.
 * @param {string} subject
 * @param {string | null} text
 * @param {string} className
 * @param {number} [lifetime] In milliseconds.
 */
function show(subject, text, className, lifetime) {
  const old = notices.get(subject);
  if (!lifetime && old?.shown.textContent === text) return;
  old?.shown.remove();
  clearTimeout(old?.timer);
  notices.delete(subject);
  if (text === null) return;
  const shown = byId("notices").appendChild(element("p", { className }, text));
  notices.set(subject, { shown, timer: lifetime && setTimeout(() => show(subject, null, ""), lifetime) });
}

/** @param {string} text */
export const showNews = (text) => show("news", text, "notice", NEWS_TIME);

/**
 * @param {string} subject
 * @param {string | null} text `null` when the problem is over.
 */
export const showProblem = (subject, text) => show(subject, text, "notice problem");

/** @param {unknown} error */
export const wordsOf = (error) => (error instanceof Error ? error.message : String(error));

/** @param {unknown} error */
export function showError(error) {
  if (!(error instanceof OutOfTouch)) show("error", wordsOf(error), "notice problem", ERROR_TIME);
}
