import type { Poster } from '../../picture/poster.js';

/** The largest canvas that every current browser gives. */
const CANVAS = { side: 16_384, area: 16_384 * 4096 };
const PNG_SCALE = 2;

/** Undefined when the browser's canvas could not hold it at a readable size. */
export async function toPng({ svg, width, height }: Poster): Promise<Blob | undefined> {
  const scale = Math.min(PNG_SCALE, CANVAS.side / Math.max(width, height), Math.sqrt(CANVAS.area / (width * height)));
  if (scale < 1) return undefined;
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  await image.decode();
  const canvas = new OffscreenCanvas(Math.floor(width * scale), Math.floor(height * scale));
  canvas.getContext('2d')?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}
