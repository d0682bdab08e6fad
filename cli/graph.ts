import { projectView, summarise, toDot, toMermaid, toSvg } from '../analysis/index.js';
import { InputError, parentModule } from '../parser/index.js';
import { analyseWorkspace, readWorkspace, type InputFlags } from './workspace.js';

interface GraphFlags extends InputFlags {
  readonly format: 'dot' | 'svg' | 'mermaid';
  readonly values?: boolean;
  readonly unfold?: boolean;
}

const WRITERS = { dot: toDot, svg: toSvg, mermaid: toMermaid };

export async function graph(path: string, flags: GraphFlags): Promise<void> {
  const analysis = await analyseWorkspace(readWorkspace(path, 'root', flags.root), flags);
  if (analysis.input === 'error')
    throw new InputError(
      'An error message lists members but no edges, so there is no graph. Give the configuration or a DOT file.',
    );
  const folded = new Map(flags.unfold ? analysis.graph.nodes.map(({ module }) => [module, false]) : []);
  for (const module of folded.keys()) folded.set(parentModule(module), false);
  const view = projectView(analysis, summarise(analysis), { values: flags.values, folded });
  process.stdout.write(await WRITERS[flags.format](view));
  const { overflow, impliedEdges } = view.hidden;
  if (overflow)
    console.error(
      `${overflow} nodes are left out, since the picture would be too big. \`unknot check --json\` has the whole graph.`,
    );
  if (impliedEdges) console.error(`${impliedEdges} edges that others imply are left out.`);
}
