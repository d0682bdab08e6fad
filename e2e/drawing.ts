import { expect } from './app.js';

/** Runs in the page: what is drawn, in the window's pixels. */
function measure() {
  const canvas = document.querySelector('svg.canvas');
  const pane = canvas.getBoundingClientRect();
  const boxes = [...canvas.querySelectorAll('[data-node]')].map((node) => ({
    id: node.dataset.node,
    rect: node.querySelector('.outline').getBoundingClientRect(),
  }));
  const isAt = (r, x, y, margin) =>
    r.left + margin < x && x < r.right - margin && r.top + margin < y && y < r.bottom - margin;
  const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  const isSeen = ({ id, rect }) =>
    isAt(pane, rect.left, rect.top, -1) &&
    isAt(pane, rect.right, rect.bottom, -1) &&
    document.elementFromPoint(rect.left + rect.width / 2, rect.top + rect.height / 2)?.closest('[data-node]')?.dataset
      .node === id;
  const boxesOver = (line) => {
    const points = [];
    for (let at = 0; at < line.getTotalLength(); at += 6)
      points.push(line.getPointAtLength(at).matrixTransform(line.getScreenCTM()));
    return boxes.filter(({ rect }) => points.some(({ x, y }) => isAt(rect, x, y, 2))).map(({ id }) => id);
  };
  const sizes = [...canvas.querySelectorAll('[data-node] text')].map(
    (text) => parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a,
  );
  return {
    ids: boxes.map(({ id }) => id),
    smallestLabel: Math.min(...sizes),
    unseen: boxes.filter((box) => !isSeen(box)).map(({ id }) => id),
    overlapping: boxes.filter((a) => boxes.some((b) => a !== b && overlap(a.rect, b.rect))).map(({ id }) => id),
    crossed: [...canvas.querySelectorAll('[data-edge] .stroke')].flatMap(boxesOver),
  };
}

/** Waits for a picture that is whole, tidy and readable, and gives its node ids. */
export async function expectReadable(page) {
  let drawing;
  await expect(async () => {
    drawing = await page.evaluate(measure);
    expect(drawing.ids).not.toEqual([]);
    expect(drawing).toMatchObject({ unseen: [], overlapping: [], crossed: [] });
    expect(drawing.smallestLabel).toBeGreaterThanOrEqual(10);
  }).toPass({ timeout: 20_000 });
  return drawing.ids;
}
