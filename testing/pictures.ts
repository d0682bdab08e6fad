import { summarise, viewsOf } from '../analysis/index.js';
import { analyse, filesOf } from './source.js';

/** A function from a request to the views of some source. */
export async function viewerOf(source, options?) {
  const analysis = await analyse(filesOf(source), options);
  const diagnosed = { analysis, summary: summarise(analysis) };
  return (request = {}) => viewsOf(diagnosed, diagnosed, request);
}
