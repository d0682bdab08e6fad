import {
  counted,
  mermaidProblem,
  projectView,
  summarise,
  toDot,
  toMermaid,
  type Analysis,
  type Summary,
  type View,
} from '../analysis/index.js';
import { InputError } from '../parser/index.js';
import { analyseTarget } from './open-path.js';
import { targetOf, type InputFlags } from './target.js';

interface GraphFlags extends InputFlags {
  readonly format: 'dot' | 'svg' | 'mermaid';
  readonly values?: boolean;
  readonly whole?: boolean;
  readonly unfold?: boolean;
  readonly timeline?: boolean;
}

const WRITERS = { dot: toDot, mermaid: toMermaid };

async function print(analysis: Analysis, summary: Summary, flags: GraphFlags): Promise<{ view: View; text: string }> {
  const { format, values, whole, unfold } = flags;
  if (format === 'svg') {
    // It brings React and both layout libraries.
    const { drawSvg } = await import('./graph-svg.js');
    return drawSvg({ analysis, summary }, { values, unfolded: unfold, missing: unfold, whole: whole ?? unfold });
  }
  const view = projectView(analysis, summary, { values, unfolded: unfold, missing: unfold });
  return { view, text: WRITERS[format](view) };
}

function omissionsOf({ excerpt, nodes, hidden }: View, { format, unfold }: GraphFlags): string[] {
  const folded = format === 'svg' && !unfold ? nodes.filter(({ fold }) => fold).length : 0;
  const lines = [
    excerpt !== 'whole' &&
      hidden.objects > 0 &&
      `Left out: ${counted(hidden.objects, 'object')} off the ${excerpt}. Add --whole to draw everything.`,
    folded > 0 && `Folded: ${counted(folded, 'group')}. Add --unfold to draw every object.`,
    hidden.overflow > 0 &&
      `${hidden.overflow} nodes are left out or folded, since the picture would be too big. \`unknot check --json\` has the whole graph.`,
    hidden.impliedEdges > 0 && `Left out: ${counted(hidden.impliedEdges, 'edge')} that others imply.`,
    hidden.missingEdges > 0 &&
      `Left out: ${counted(hidden.missingEdges, 'missing edge')}. Add --unfold to draw them all.`,
  ];
  return lines.filter((line) => line !== false);
}

async function printTimeline({ timeline }: Summary, { unfold }: GraphFlags): Promise<void> {
  if (!timeline)
    throw new InputError(
      'There is no run to draw. Give the log of an apply or a destroy, with --log or as PATH: a plan or an error alone has no times.',
    );
  const { drawTimeline } = await import('./timeline-svg.js');
  const { text, hidden } = drawTimeline(timeline, unfold);
  process.stdout.write(text);
  if (hidden) console.error(`${hidden}. Add --unfold to draw every step.`);
}

export async function graph(path: string, flags: GraphFlags): Promise<void> {
  if (flags.timeline && flags.format !== 'svg')
    throw new InputError('A timeline is drawn only as SVG. Leave out --format.');
  const analysis = await analyseTarget(await targetOf(path, flags), flags);
  const summary = summarise(analysis);
  if (flags.timeline) return printTimeline(summary, flags);
  if (summary.about.noGraph) {
    const orTimeline = summary.timeline ? ', or add --timeline to draw the run' : '';
    throw new InputError(`${summary.about.noGraph} Give the configuration or a DOT file${orTimeline}.`);
  }
  const { view, text } = await print(analysis, summary, flags);
  process.stdout.write(text);
  const problem = flags.format === 'mermaid' && mermaidProblem(view, text);
  if (problem) console.error(`${problem} Leave out --unfold and --values, or use --format svg.`);
  for (const line of omissionsOf(view, flags)) console.error(line);
}
