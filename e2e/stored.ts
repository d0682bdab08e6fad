// What a page has put in a link or in the browser's storage, as text to search.
import { fromPermalink } from '../analysis/sharing/index.js';

export const linked = (link) =>
  JSON.stringify(fromPermalink(new URL(link).hash), (_, part) => (part instanceof Map ? [...part] : part));
const stored = (page, ...places) =>
  page.evaluate((names) => {
    dispatchEvent(new Event('pagehide'));
    return JSON.stringify(names.map((name) => ({ ...window[name] })));
  }, places);
export const lasting = (page) => stored(page, 'localStorage');
export const anywhere = (page) => stored(page, 'localStorage', 'sessionStorage');
