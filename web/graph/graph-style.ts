import type { StylesheetJson } from 'cytoscape';
import { FONT_SIZE } from './layout/index.js';

/** Cytoscape draws on a canvas, so it is given the values of the page's custom properties. */
export function graphStyle(): StylesheetJson {
  const computed = getComputedStyle(document.documentElement);
  const token = (name: string): string => computed.getPropertyValue(`--${name}`).trim();
  const font = { 'font-family': token('font-code').replaceAll("'", ''), color: token('ink') };
  const line = (colour: string): object => ({ 'line-color': token(colour), 'target-arrow-color': token(colour) });
  const tone = (name: string): object => ({
    'border-color': token(name),
    'background-color': token(`${name}-wash`),
    'border-width': 2,
  });
  const rules: Record<string, object> = {
    // Labels thin out with the zoom: those of edges go first, then those of nodes, and those of modules last.
    node: {
      ...font,
      shape: 'round-rectangle',
      'background-color': token('surface'),
      'border-width': 1.2,
      'border-color': token('line-strong'),
      label: 'data(label)',
      'font-size': FONT_SIZE,
      'line-height': 1.35,
      'text-wrap': 'wrap',
      'text-max-width': '900px',
      'text-valign': 'center',
      'min-zoomed-font-size': 4,
    },
    'node.sized': { width: 'data(width)', height: 'data(height)' },
    'node.group': {
      'background-color': token('line-strong'),
      'background-opacity': 0.09,
      'border-color': token('line'),
      color: token('ink-soft'),
      padding: 10,
      'text-valign': 'top',
      'text-margin-y': -2,
      'font-size': 11,
      'font-weight': 600,
      'min-zoomed-font-size': 3,
    },
    'node.variable, node.local, node.output, node.module, node.check': {
      'background-color': token('sunken'),
      'border-color': token('line'),
    },
    'node.folded': {
      'background-color': token('accent-wash'),
      'border-color': token('accent'),
      'font-weight': 600,
      'min-zoomed-font-size': 3,
    },
    'node.provider': { shape: 'hexagon', 'border-color': token('edge-provider') },
    'node.data': { shape: 'cut-rectangle' },
    'node.read-plan': { ...tone('good'), 'border-width': 1.2 },
    'node.read-apply': { ...tone('caution'), 'border-style': 'dashed' },
    'node.read-unknown': { 'border-width': 2, 'border-color': token('edge-neutral'), 'border-style': 'dotted' },
    'node.effect-replaced': tone('bad'),
    'node.effect-changed, node.effect-may-change': tone('caution'),
    'node.missing': { 'border-style': 'dashed', color: token('ink-soft') },
    'node.cycle': tone('bad'),
    'node.added': tone('good'),
    'node.removed': { 'border-color': token('bad'), 'border-style': 'dashed', opacity: 0.55 },
    edge: {
      ...font,
      ...line('edge-neutral'),
      width: 1.4,
      'curve-style': 'bezier',
      'control-point-step-size': 60,
      'target-arrow-shape': 'triangle',
      'arrow-scale': 1.05,
      label: 'data(label)',
      'font-size': 11,
      'min-zoomed-font-size': 6,
      'text-wrap': 'wrap',
      'line-height': 1.25,
      'text-background-color': token('canvas'),
      'text-background-opacity': 1,
      'text-background-padding': '3px',
      'text-background-shape': 'round-rectangle',
    },
    'edge.routed': {
      'curve-style': 'round-segments',
      'segment-weights': 'data(weights)',
      'segment-distances': 'data(distances)',
      'segment-radii': 36,
      'edge-distances': 'node-position',
    },
    'edge.curved': {
      'curve-style': 'unbundled-bezier',
      'control-point-weights': 'data(weights)',
      'control-point-distances': 'data(distances)',
      'edge-distances': 'node-position',
    },
    'edge:loop': { 'loop-direction': '0deg', 'loop-sweep': '60deg', 'control-point-step-size': 70 },
    'edge.implicit': line('edge-implicit'),
    'edge.explicit': { ...line('edge-explicit'), 'line-style': 'dashed', 'line-dash-pattern': [8, 5] },
    'edge.provider': { ...line('edge-provider'), 'line-style': 'dotted', width: 2 },
    'edge.structure': { 'target-arrow-fill': 'hollow' },
    'edge.unconfirmed': { 'line-style': 'dashed', 'line-dash-pattern': [2, 6] },
    'edge.cycle': {
      width: 2.4,
      'underlay-color': token('bad'),
      'underlay-opacity': 0.2,
      'underlay-padding': 5,
      'z-index': 2,
    },
    'edge.added': { ...line('good'), width: 2.2 },
    'edge.removed': {
      ...line('bad'),
      color: token('bad'),
      'line-style': 'dashed',
      'line-dash-pattern': [4, 5],
      'line-opacity': 0.6,
    },
    '.faded': { opacity: 0.25 },
    'node.chosen': {
      'outline-width': 3,
      'outline-color': token('accent'),
      'outline-offset': 3,
      'min-zoomed-font-size': 0,
    },
    'edge.chosen': {
      width: 3,
      'underlay-color': token('accent'),
      'underlay-opacity': 0.3,
      'underlay-padding': 6,
      'z-index': 3,
    },
    '.absent': { visibility: 'hidden' },
    ':active': { 'overlay-opacity': 0 },
  };
  return Object.entries(rules).map(([selector, style]) => ({ selector, style }));
}
