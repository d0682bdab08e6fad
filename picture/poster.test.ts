import { expect, test } from 'vitest';
import { viewerOf } from '../testing/pictures.js';
import { USUAL_SCREEN as screen } from './index.js';
import { layOut } from './layout/index.js';
import { posterOf } from './poster.js';

async function svgOf(source, change = (view) => view) {
  const views = (await viewerOf(source))();
  return posterOf(change(views.changes), layOut({ views, screen }, undefined).layout, [], (name) => `[${name}]`).svg;
}

test('a name stays text, and only styles are filled in', async () => {
  const svg = await svgOf('resource "t" "<b>&lt;var(--ink)\\"\\u0001" { a = t.b.id }\nresource "t" "b" {}');
  expect(svg).toContain('&lt;b&gt;&amp;lt;var(--ink)&quot;\ufffd');
  expect(svg).not.toContain('<b>');
  expect(svg).toContain('style="fill:[--ink]"');
});

test('an unconfirmed edge keeps its style', async () => {
  const unsure = (view) => ({ ...view, edges: view.edges.map((edge) => ({ ...edge, unconfirmed: true })) });
  const svg = await svgOf('resource "t" "a" { a = t.b.id }\nresource "t" "b" {}', unsure);
  expect(svg).toMatch(/class="stroke"[^>]*stroke-dasharray:2 6/);
});
