// Has the `terraform` on PATH validate each case after its fixes, and plan those that use only local providers.
import { execSync, spawnSync } from 'node:child_process';
import { cpSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { BUILT_COMMAND } from './serve-built.js';
import { withTerraform, type Terraform } from './terraform.js';

const LOCAL_PROVIDERS = new Set(['archive', 'cloudinit', 'local', 'null', 'random', 'terraform', 'time', 'tls']);
const GROUPS = { 'cases/cycles': 'config', 'cases/expected/fixes': 'files' };

type Outcome = 'not fixed' | 'validated' | 'planned' | { readonly fault: string };

function textsIn(folder: string): string[] {
  const paths = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((path) => path.endsWith('.tf'));
  return paths.map((path) => readFileSync(join(folder, path), 'utf8'));
}

/** Whether a plan would reach nothing outside the folder. */
function isLocal(terraform: Terraform, folder: string): boolean {
  const providers = [...terraform(['providers']).stdout.matchAll(/provider\[.*\/([\w-]+)\]/g)];
  const usesState = textsIn(folder).some((text) => /terraform_remote_state|\bbackend\s+"|\bcloud\s*\{/.test(text));
  return !usesState && providers.every(([, name]) => LOCAL_PROVIDERS.has(name ?? ''));
}

/** A case whose files need more than a copy, such as a link, makes it before its first `unknot`. */
function setUp(caseFile: string, folder: string): void {
  if (!existsSync(caseFile)) return;
  const { steps } = JSON.parse(readFileSync(caseFile, 'utf8')) as { steps?: { run: string }[] };
  const preparation = /^(.+?) && unknot /.exec(steps?.[0]?.run ?? '')?.[1];
  if (preparation && !preparation.includes('unknot')) execSync(preparation, { cwd: folder });
}

function judge(terraform: Terraform, folder: string): Outcome {
  const before = textsIn(folder).join('\n');
  const { status, stderr } = spawnSync(process.execPath, [BUILT_COMMAND, 'fix', folder, '--write'], {
    encoding: 'utf8',
  });
  if (/^\s+at /m.test(stderr)) return { fault: stderr };
  if (status !== 0 || textsIn(folder).join('\n') === before) return 'not fixed';
  for (const args of [['init', '-backend=false'], ['validate']]) {
    const result = terraform([...args, '-no-color']);
    if (result.status !== 0) return { fault: result.stderr };
  }
  if (!isLocal(terraform, folder)) return 'validated';
  const plan = terraform(['plan', '-input=false', '-no-color']);
  if (plan.stderr.includes('No value for required variable')) return 'validated';
  return plan.status === 0 ? 'planned' : { fault: plan.stderr };
}

const counts = { 'not fixed': 0, validated: 0, planned: 0, failed: 0 };
for (const [group, part] of Object.entries(GROUPS)) {
  for (const name of readdirSync(group)) {
    const outcome = withTerraform(new Map(), (terraform, folder) => {
      cpSync(join(group, name, part), folder, { recursive: true, verbatimSymlinks: true });
      setUp(join(group, name, 'case.json'), folder);
      return judge(terraform, folder);
    });
    console.log(`${group}/${name}: ${typeof outcome === 'object' ? `failed\n${outcome.fault}` : outcome}`);
    counts[typeof outcome === 'object' ? 'failed' : outcome]++;
  }
}
console.log(counts);
process.exitCode = counts.failed || !counts.planned ? 1 : 0;
