const NAMES = [
  'surface',
  'canvas',
  'sunken',
  'line',
  'line-strong',
  'ink',
  'ink-soft',
  'accent',
  'accent-wash',
  'bad',
  'bad-wash',
  'good',
  'good-wash',
  'caution',
  'caution-wash',
  'edge-implicit',
  'edge-explicit',
  'edge-provider',
  'edge-state',
  'edge-neutral',
  'font-code',
] as const;

export type Palette = Readonly<Record<(typeof NAMES)[number], string>>;

/** A canvas cannot name the page's custom properties, so it gets their values. */
export function readPalette(element: Element): Palette {
  const style = getComputedStyle(element);
  return Object.fromEntries(NAMES.map((name) => [name, style.getPropertyValue(`--${name}`).trim()])) as Palette;
}
