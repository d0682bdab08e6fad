import type { Css, StylesheetJson } from 'cytoscape';
import { MAP_FONT } from '../../../analysis/view/map/index.js';
import type { Palette } from './palette.js';

const LINE_COLOURS = {
  implicit: 'edge-implicit',
  explicit: 'edge-explicit',
  provider: 'edge-provider',
  state: 'edge-state',
  structure: 'edge-neutral',
  unknown: 'edge-neutral',
  unconfirmed: 'edge-neutral',
  added: 'good',
  removed: 'bad',
} as const;

const LAYER = { frame: 0, edge: 1, litEdge: 2, box: 3, text: 4, title: 5 };

type Rule = StylesheetJson[number];

/** Cytoscape takes a `data()` mapper for any property, which its types do not say. */
const rule = (selector: string, style: Record<string, string | number>): Rule => ({
  selector,
  style: style as Css.Node,
});

function nodeRules(palette: Palette): Rule[] {
  const tones = (['good', 'caution', 'bad', 'accent'] as const).map((tone) =>
    rule(`.box.${tone}`, {
      'background-color': palette[`${tone}-wash`],
      'border-color': palette[tone],
      'border-width': 1.5,
    }),
  );
  return [
    rule('node', {
      shape: 'round-rectangle',
      width: 'data(width)',
      height: 'data(height)',
      'background-opacity': 0,
      'font-family': palette['font-code'],
      'font-size': MAP_FONT.type,
      color: palette['ink-soft'],
      'text-valign': 'center',
      'z-index-compare': 'manual',
      // Most nodes are not in Cytoscape at any one time, so what lies under the pointer is looked up in the map.
      events: 'no',
    }),
    rule('.frame', {
      'corner-radius': 'data(radius)',
      'background-color': palette['line-strong'],
      'background-opacity': 0.07,
      'border-width': 'data(line)',
      'border-color': palette['line-strong'],
      'border-opacity': 0.45,
      'z-index': LAYER.frame,
    }),
    rule('.frame.outermost', { 'background-opacity': 0 }),
    rule('.frame.module', { 'border-opacity': 0.9 }),
    rule('.title', {
      label: 'data(label)',
      'font-size': 'data(fontSize)',
      'text-wrap': 'wrap',
      'text-justification': 'left',
      'line-height': 1.15,
      'corner-radius': 'data(radius)',
      'z-index': LAYER.title,
    }),
    rule('.title.outermost, .title.module', { color: palette.ink }),
    rule('.title.module, .title.batch', { 'font-weight': 600 }),
    rule('.title.covering', { 'background-color': palette.surface, 'background-opacity': 0.92 }),
    rule('.box', {
      label: 'data(label)',
      'corner-radius': 6,
      'background-color': palette.sunken,
      'background-opacity': 1,
      'z-index': LAYER.box,
    }),
    rule('.box.object', {
      'background-color': palette.surface,
      'border-color': palette['line-strong'],
      'border-width': 1,
      color: palette.ink,
      'font-size': MAP_FONT.name,
      'font-weight': 600,
      'text-margin-y': -7,
    }),
    rule('.box.data', { 'corner-radius': 14 }),
    ...tones,
    rule('.box.dashed', { 'border-style': 'dashed' }),
    rule('.box.dotted', { 'border-style': 'dotted' }),
    rule('.box.chosen', { 'border-color': palette.accent, 'border-width': 3, 'border-style': 'solid' }),
    rule('.frame.chosen', { 'border-color': palette.accent, 'border-opacity': 1 }),
    rule('.type', { label: 'data(label)', 'text-margin-y': 9, 'z-index': LAYER.text }),
  ];
}

function edgeRules(palette: Palette): Rule[] {
  const colours = Object.entries(LINE_COLOURS).map(([style, colour]) =>
    rule(`edge.${style}`, {
      'line-color': palette[colour],
      'source-arrow-color': palette[colour],
      'target-arrow-color': palette[colour],
    }),
  );
  return [
    rule('edge', {
      width: 'data(line)',
      'curve-style': 'unbundled-bezier',
      'control-point-distances': 'data(bend)',
      'loop-direction': '0deg',
      'loop-sweep': '60deg',
      'target-arrow-shape': 'triangle',
      'arrow-scale': 'data(arrow)',
      'line-opacity': 0.85,
      'overlay-opacity': 0,
      'z-index-compare': 'manual',
      'z-index': LAYER.edge,
    }),
    ...colours,
    rule('edge.straight', { 'curve-style': 'straight' }),
    rule('edge.dashed', { 'line-style': 'dashed', 'line-dash-pattern': 'data(dashes)' }),
    rule('edge.faint', { 'line-opacity': 0.35 }),
    rule('edge.bundle', { 'line-opacity': 0.55, 'source-arrow-shape': 'circle', events: 'no' }),
    rule('edge.lit', { 'line-opacity': 1, 'z-index': LAYER.litEdge }),
    rule('edge.on-cycle, edge.chosen', { 'underlay-opacity': 0.2, 'underlay-padding': 'data(halo)' }),
    rule('edge.on-cycle', { 'underlay-color': palette.bad }),
    rule('edge.chosen', { 'underlay-color': palette.accent }),
  ];
}

export function stylesheetOf(palette: Palette): StylesheetJson {
  const box = rule('core', {
    'selection-box-color': palette.accent,
    'selection-box-border-color': palette.accent,
    'selection-box-opacity': 0.15,
    'active-bg-opacity': 0,
  });
  return [box, ...nodeRules(palette), ...edgeRules(palette)];
}
