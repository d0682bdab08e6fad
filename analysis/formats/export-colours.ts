// Text formats are always light, since the page that they end up on is not known.
export const EDGE_COLOURS = {
  implicit: '#2f6fc4',
  explicit: '#cf6a00',
  provider: '#a4479b',
  state: '#0b7f8c',
  structure: '#77808d',
  unknown: '#77808d',
  unconfirmed: '#77808d',
  missing: '#d1166b',
  added: '#0a6e4f',
  removed: '#bd2436',
};

export const TONE_COLOURS = {
  good: { line: '#0a6e4f', fill: '#e3f5ec' },
  caution: { line: '#8f5200', fill: '#fdf1dc' },
  bad: { line: '#bd2436', fill: '#fdecee' },
  accent: { line: '#2458b3', fill: '#e6eefb' },
  plain: { line: '#a9b1bd', fill: '#ffffff' },
};

export const TEXT_COLOUR = '#1a2029';
