import { counted, mermaidProblem, projectView, summarise, toDot, toMermaid, toSvg } from '../analysis/index.js';
import { InputError, parentModule } from '../parser/index.js';
import { analyseTarget } from './open-path.js';
import { targetOf, type InputFlags } from './target.js';

interface GraphFlags extends InputFlags {
  readonly format: 'dot' | 'svg' | 'mermaid';
  readonly values?: boolean;
  readonly unfold?: boolean;
}

const WRITERS = { dot: toDot, svg: toSvg, mermaid: toMermaid };

export async function graph(path: string, flags: GraphFlags): Promise<void> {
  const analysis = await analyseTarget(await targetOf(path, flags), flags);
  const summary = summarise(analysis);
  if (summary.about.noGraph) throw new InputError(`${summary.about.noGraph} Give the configuration or a DOT file.`);
  const folded = new Map(flags.unfold ? analysis.graph.nodes.map(({ module }) => [module, false]) : []);
  for (const module of folded.keys()) folded.set(parentModule(module), false);
  const view = projectView(analysis, summary, { values: flags.values, folded });
  const text = await WRITERS[flags.format](view);
  process.stdout.write(text);
  const problem = flags.format === 'mermaid' && mermaidProblem(view, text);
  if (problem) console.error(`${problem} Leave out --unfold and --values, or use --format svg.`);
  const { overflow, impliedEdges } = view.hidden;
  if (overflow)
    console.error(
      `${overflow} nodes are left out, since the picture would be too big. \`unknot check --json\` has the whole graph.`,
    );
  if (impliedEdges) console.error(`Left out: ${counted(impliedEdges, 'edge')} that others imply.`);
}
