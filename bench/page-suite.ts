import { chromium } from '@playwright/test';
import { launchOptions } from '../scripts/chromium.js';
import { serveBuilt } from '../scripts/serve-built.js';
import type { Inputs } from './inputs.js';
import { visitMap, type MapVisit } from './map.js';
import { visit, type Visit } from './page.js';
import { timeRival } from './processes.js';
import { record } from './samples.js';
import type { Suite } from './suite.js';

const INPUT_NAMES = ['dot', 'largeDot', 'tree', 'largeTree'] as const;

function recordVisit(name: string, figures: Visit): void {
  record(`${name}: to the diagnosis, ms`, figures.toDiagnosis);
  record(`${name}: to the picture, ms`, figures.toPicture);
  record(`${name}: first edit, ms`, figures.editsToDiagnosis[0]);
  for (const time of figures.editsToDiagnosis) record(`${name}: one edit, ms`, time);
  record(`${name}: longest task loading, ms`, figures.longestLoading);
  record(`${name}: longest task typing, ms`, figures.longestTyping);
  record(`${name}: longest task panning, ms`, figures.longestPanning);
}

function recordMapVisit(name: string, figures: MapVisit): void {
  record(`${name}: to the map, ms`, figures.toMap);
  record(`${name}: longest task opening the map, ms`, figures.longestOpening);
  record(`${name}: longest task panning the whole map, ms`, figures.longestPanningFar);
  record(`${name}: longest task panning among the map's names, ms`, figures.longestPanningNear);
}

async function visitAll(inputs: Inputs): Promise<void> {
  if (inputs.dot) record('dot -Tsvg, ms', timeRival('dot', ['-Tsvg', inputs.dot]));
  const server = await serveBuilt();
  const browser = await chromium.launch(launchOptions());
  try {
    for (const name of INPUT_NAMES) {
      const path = inputs[name];
      if (path) recordVisit(name, await visit(browser, server.url, path));
    }
    if (inputs.largeDot) recordMapVisit('largeDot', await visitMap(browser, server.url, inputs.largeDot));
  } finally {
    await browser.close();
    server.stop();
  }
}

export const page: Suite = {
  rows: [
    { over: 'dot -Tsvg, ms', under: 'dot: to the picture, ms', atLeast: 50 },
    { over: 'tree: to the diagnosis, ms', under: 'tree: one edit, ms', atLeast: 10 },
    { over: 'tree: to the diagnosis, ms', under: 'tree: first edit, ms' },
    { over: 'largeTree: longest task typing, ms', atMost: 100 },
    { over: 'largeTree: longest task panning, ms', atMost: 100 },
    { over: 'dot -Tsvg, ms', under: 'largeDot: to the map, ms', atLeast: 5 },
    { over: 'largeDot: longest task panning the whole map, ms', atMost: 100 },
    { over: "largeDot: longest task panning among the map's names, ms", atMost: 100 },
    { over: 'largeDot: longest task opening the map, ms' },
    ...INPUT_NAMES.flatMap((name) => [
      { over: `${name}: to the picture, ms` },
      { over: `${name}: longest task loading, ms` },
    ]),
  ],
  prepare: (inputs) => () => visitAll(inputs),
};
