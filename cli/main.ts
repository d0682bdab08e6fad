import { Command, CommanderError, InvalidArgumentError, Option } from 'commander';
import { InputError } from '../parser/index.js';
import { addAnalysisFlags, addEvidenceFlags, collect } from './analysis-flags.js';
import { insistOnWholeWrites } from './output.js';
import { isSystemError, reasonOf } from './system-errors.js';
import { printable } from './terminal.js';
import { VERSION } from './version.js';

const UNUSABLE_INPUT = 2;

function portNumber(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65535) return Number(text);
  throw new InvalidArgumentError('A port is a number from 0 to 65535.');
}

const program = new Command('unknot')
  .description(
    'See why Terraform says "Error: Cycle", and get the change that fixes it.\nWith no command, serves the app on this machine.',
  )
  .version(VERSION)
  .exitOverride()
  .enablePositionalOptions()
  .argument('[PATH]', 'a folder or file to load')
  .option('--port <N>', 'the port to listen on (default: 4680, or any free one)', portNumber)
  .option('--no-open', 'do not open a browser')
  .action(async (path: string | undefined, flags: { port?: number; open: boolean }) =>
    (await import('./serve.js')).serve(path, flags),
  );

const PATH_HELP = 'a folder, a .tf file, a plan, DOT, error text, or - for standard input';

function command(name: string, description: string, argument = '<PATH>'): Command {
  const created = program.command(name).description(description).argument(argument, PATH_HELP);
  return addEvidenceFlags(created.option('--root <FOLDER>', 'the root module, relative to PATH'));
}

addAnalysisFlags(
  command('check', 'Report cycles, read timing and findings. Exits 1 on a cycle or an error.', '<PATH...>'),
)
  .addOption(
    new Option('--format <FORMAT>', 'how to print the diagnosis')
      .choices(['text', 'json', 'markdown', 'sarif'])
      .default('text'),
  )
  .addOption(new Option('--json', 'the same as --format json').implies({ format: 'json' }))
  .addOption(
    new Option('--all-roots', 'diagnose every root module under PATH, and what lies between them').conflicts([
      'root',
      'replace',
      'change',
    ]),
  )
  .option('--exclude <GLOB>', 'skip the folders that match; repeatable', collect)
  .addOption(
    new Option('--fail-on <LEVEL>', 'the least that exits 1 (default: error)').choices([
      'cycle',
      'error',
      'warning',
      'never',
    ]),
  )
  .addOption(
    new Option(
      '--since <REF>',
      'foretell the plan, and report only what is new, since the branch left this git revision',
    ).conflicts('writeBaseline'),
  )
  .option('--baseline <FILE>', 'leave out the cycles and findings that this file records')
  .option('--write-baseline <FILE>', 'record the cycles and findings of today, and exit 0')
  .option('--order', 'also print the creation and destroy order')
  .option('--verbose', 'print whole addresses, and all that is folded')
  .action(async (...args: Parameters<typeof import('./check/index.js').check>) =>
    (await import('./check/index.js')).check(...args),
  );

addAnalysisFlags(
  command(
    'fix',
    'Print a patch that breaks every cycle it safely can, and mends what --error reports. Exits 1 if some remain.',
  ),
)
  .option('--unsafe', 'also apply fixes that rest on a guess or make a second state')
  .option('--since <REF>', 'also take the fixes of what the branch has brought since this git revision')
  .option('--fix <ID>', 'apply only this fix, as `unknot check` names it')
  .option('--write', 'change the files instead of printing a patch')
  .action(async (...args: Parameters<typeof import('./fix.js').fix>) => (await import('./fix.js')).fix(...args));

command('move', 'Print a patch that renames or moves blocks, and changes no object. Exits 1 if no move is sound.')
  .argument('<ADDRESS...>', 'a resource, a data source or a module call')
  .addOption(new Option('--to <ADDRESS>', 'a new name, a new module, or both').conflicts(['into', 'intoRoot']))
  .addOption(
    new Option('--into <MODULE>', 'a local module, which is made if there is none, or `root`').conflicts('intoRoot'),
  )
  .option('--into-root <FOLDER>', 'another root module, relative to PATH, with a state of its own')
  .option('--write', 'change the files instead of printing a patch')
  .option('--unsafe', 'also make a move that could not be proved to change nothing')
  .option('--json', 'print the patch, the moves, the costs and the script as JSON')
  .action(async (...args: Parameters<typeof import('./move.js').move>) => (await import('./move.js')).move(...args));

command('split', 'List good places to cut a root into two that depend one way, each with its `move` command.')
  .option('--json', 'print the cuts as JSON')
  .action(async (...args: Parameters<typeof import('./split.js').split>) =>
    (await import('./split.js')).split(...args),
  );

addAnalysisFlags(command('graph', 'Print the dependency graph.'))
  .addOption(
    new Option('--format <FORMAT>', 'how to print the graph').choices(['dot', 'svg', 'mermaid']).default('dot'),
  )
  .option('--values', 'also draw locals, variables and outputs')
  .option('--whole', 'draw the whole graph as SVG, also where the page would open on a loop or an impact')
  .option('--unfold', 'unfold every module, however big')
  .addOption(
    new Option('--timeline', 'draw the run in an apply log as SVG, and not the graph').implies({ format: 'svg' }),
  )
  .action(async (...args: Parameters<typeof import('./graph.js').graph>) =>
    (await import('./graph.js')).graph(...args),
  );

addAnalysisFlags(command('link', 'Print a permalink that holds the source.'))
  .requiredOption('--base-url <URL>', 'where the app is served')
  .option('--tfvars', 'include .tfvars files, and the data files that functions read; templates always go along')
  .option('--secrets', 'include sensitive values and what looks like a secret, which are otherwise masked')
  .option('--structure-only', 'replace names, and leave out literals and comments')
  .action(async (...args: Parameters<typeof import('./link.js').link>) => (await import('./link.js')).link(...args));

// A reader such as `head` may close the pipe early. The run goes on, so that it ends with its own exit code.
for (const stream of [process.stdout, process.stderr]) {
  insistOnWholeWrites(stream);
  stream.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code === 'EPIPE') return;
    if (stream === process.stdout)
      console.error(`unknot: The output is cut off, and must not be used: ${reasonOf(error)}.`);
    process.exit(UNUSABLE_INPUT);
  });
}

program.parseAsync().catch((error: unknown) => {
  const isForUser = error instanceof InputError || isSystemError(error);
  if (!(error instanceof CommanderError)) console.error(isForUser ? `unknot: ${printable(error.message)}` : error);
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : UNUSABLE_INPUT;
});
