#!/usr/bin/env node
import { setFlagsFromString } from 'node:v8';
import { Command, CommanderError, InvalidArgumentError, Option } from 'commander';
import { InputError } from '../parser/index.js';
import { check } from './check.js';
import { printable } from './terminal.js';
import { VERSION } from './version.js';

// A run is over in well under a second, and inlining the recursive parser takes V8 longer than it saves.
setFlagsFromString('--no-turbo-inlining');

const UNUSABLE_INPUT = 2;

const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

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

function command(name: string, description: string, hasScenario = true): Command {
  const created = program
    .command(name)
    .description(description)
    .argument('<PATH>', 'a folder, a .tf file, DOT, error text, or - for standard input')
    .option('--root <FOLDER>', 'the root module, relative to PATH');
  if (!hasScenario) return created;
  return created
    .addOption(
      new Option('--scenario <NAME>', 'the plan to assume (default: first-apply)').choices(['first-apply', 'steady']),
    )
    .option('--replace <ADDRESS>', 'replace this resource on top of the steady state; repeatable', collect);
}

command('check', 'Report cycles, read timing and findings. Exits 1 on a cycle or an error.')
  .addOption(
    new Option('--format <FORMAT>', 'how to print the diagnosis')
      .choices(['text', 'json', 'markdown', 'sarif'])
      .default('text'),
  )
  .addOption(new Option('--json', 'the same as --format json').implies({ format: 'json' }))
  .addOption(
    new Option('--all-roots', 'diagnose every root module under PATH, and the findings between them').conflicts([
      'root',
      'replace',
    ]),
  )
  .option('--order', 'also print the creation and destroy order')
  .action(check);

command('fix', 'Print a patch that breaks every cycle it can. Exits 1 if some remain.', false)
  .option('--fix <ID>', 'apply only this fix, as `unknot check` names it')
  .option('--write', 'change the files instead of printing a patch')
  .action(async (...args: Parameters<typeof import('./fix.js').fix>) => (await import('./fix.js')).fix(...args));

command('graph', 'Print the dependency graph.')
  .addOption(
    new Option('--format <FORMAT>', 'how to print the graph').choices(['dot', 'svg', 'mermaid']).default('dot'),
  )
  .option('--values', 'also draw locals, variables and outputs')
  .option('--unfold', 'unfold every module, however big')
  .action(async (...args: Parameters<typeof import('./graph.js').graph>) =>
    (await import('./graph.js')).graph(...args),
  );

command('link', 'Print a permalink that holds the source.')
  .requiredOption('--base-url <URL>', 'where the app is served')
  .option('--tfvars', 'include .tfvars files')
  .option('--structure-only', 'replace names, and leave out literals and comments')
  .action(async (...args: Parameters<typeof import('./link.js').link>) => (await import('./link.js')).link(...args));

// A reader such as `head` may close the pipe early.
process.stdout.on('error', (error: NodeJS.ErrnoException) =>
  process.exit(error.code === 'EPIPE' ? undefined : UNUSABLE_INPUT),
);

program.parseAsync().catch((error: unknown) => {
  const isForUser = error instanceof InputError || (error instanceof Error && 'syscall' in error);
  if (!(error instanceof CommanderError)) console.error(isForUser ? `unknot: ${printable(error.message)}` : error);
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : UNUSABLE_INPUT;
});
