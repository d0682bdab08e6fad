import { Graphviz } from '@hpcc-js/wasm/graphviz';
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
export async function expectReadable(page, label = 10) {
  let drawing;
  await expect(async () => {
    drawing = await page.evaluate(measure);
    expect(drawing.ids).not.toEqual([]);
    expect(drawing).toMatchObject({ unseen: [], overlapping: [], crossed: [] });
    expect(drawing.smallestLabel).toBeGreaterThanOrEqual(label);
  }).toPass({ timeout: 20_000 });
  return drawing.ids;
}

/** Runs in the page: how many pairs of these paths cross. */
function countCrossings(paths) {
  const lines = paths.map((path) => {
    const count = Math.ceil(path.getTotalLength() / 8);
    return Array.from({ length: count + 1 }, (_, i) => path.getPointAtLength((path.getTotalLength() * i) / count));
  });
  const side = (a, b, c) => Math.sign((b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x));
  const meet = (a, b, c, d) => side(a, b, c) * side(a, b, d) < 0 && side(c, d, a) * side(c, d, b) < 0;
  const cross = (p, q) => p.some((a, i) => i && q.some((c, j) => j && meet(p[i - 1], a, q[j - 1], c)));
  return lines.reduce((sum, line, i) => sum + lines.slice(0, i).filter((other) => cross(line, other)).length, 0);
}

export const crossingsOn = (page) => page.locator('svg.canvas [data-edge] .stroke').evaluateAll(countCrossings);

/** The crossings of plain Graphviz on the boxes and edges that the page shows, in the better of its two directions. */
export async function crossingsOfGraphviz(page) {
  const boxes = await page.locator('svg.canvas [data-node]').evaluateAll((nodes) =>
    nodes.map((node) => {
      const { width, height } = node.querySelector('.outline').getBBox();
      return `${JSON.stringify(node.dataset.node)} [width=${width / 72} height=${height / 72}]`;
    }),
  );
  const edges = await page.locator('svg.canvas .line').evaluateAll((lines) =>
    lines.map(({ dataset }) =>
      dataset.edge
        .split('\n', 2)
        .map((id) => JSON.stringify(id))
        .join(' -> '),
    ),
  );
  const [graphviz, scratch] = [await Graphviz.load(), await page.context().newPage()];
  const counts = [];
  for (const direction of ['TB', 'LR']) {
    const settings = `rankdir=${direction} nodesep=0.15 ranksep=0.35 node [shape=box fixedsize=true label=""]`;
    await scratch.setContent(graphviz.dot(`digraph { ${[settings, ...boxes, ...edges].join('\n')} }`));
    counts.push(await scratch.locator('.edge path').evaluateAll(countCrossings));
  }
  await scratch.close();
  return Math.min(...counts);
}

/** The corner of each box in the picture's own units, by its id. */
export const placesOn = (page, picture = 'svg.canvas') =>
  page
    .locator(`${picture} [data-node]`)
    .evaluateAll((nodes) =>
      Object.fromEntries(nodes.map((node) => [node.dataset.node, node.getAttribute('transform')])),
    );
