// Has Terraform validate a case after `unknot fix`, and plan it if that stays on this computer.
import { execSync, spawnSync } from 'node:child_process';
import { withCopyOf } from '../scratch-folder.js';
import { BUILT_COMMAND } from '../serve-built.js';
import { terraformIn, validationFault, type Terraform } from '../terraform.js';
import { stepsOf } from './expected.js';
import { LOCAL_PROVIDERS, textsIn } from './providers.js';

const FIX_ARGUMENTS = ['fix', '--write', '--unsafe'];
const READS_FROM_OUTSIDE = /terraform_remote_state|"tls_certificate"|\bbackend\s+"|\bcloud\s*\{/;

export type FixOutcome = 'not fixed' | 'validated' | 'planned';

/** Whether a plan would reach nothing outside the folder. */
function plansOffline(terraform: Terraform, texts: string): boolean {
  const { status, stdout } = terraform(['providers']);
  if (status !== 0 || READS_FROM_OUTSIDE.test(texts)) return false;
  const providers = [...stdout.matchAll(/provider\[.*\/([\w-]+)\]/g)];
  return providers.every(([, name = '']) => LOCAL_PROVIDERS.has(name));
}

/** A case whose files need more than a copy, such as a link, makes it before its first `unknot`. */
function setUp(caseFolder: string, folder: string): void {
  const preparation = /^(.+?) && unknot /.exec(stepsOf(caseFolder)[0]?.run ?? '')?.[1];
  if (preparation && !preparation.includes('unknot')) execSync(preparation, { cwd: folder });
}

function fixAndJudge(folder: string, terraform: Terraform): FixOutcome {
  const before = textsIn(folder).join('\n');
  const fix = spawnSync(process.execPath, [BUILT_COMMAND, ...FIX_ARGUMENTS, folder], { encoding: 'utf8' });
  if (/^\s+at /m.test(fix.stderr)) throw new Error(`fix crashed:\n${fix.stderr}`);
  const after = textsIn(folder).join('\n');
  if (fix.status !== 0 || after === before) return 'not fixed';

  const fault = validationFault(terraform);
  if (fault) throw new Error(fault);
  if (!plansOffline(terraform, after)) return 'validated';

  const plan = terraform(['plan', '-input=false', '-no-color']);
  if (plan.stderr.includes('No value for required variable')) return 'validated';
  if (plan.status !== 0) throw new Error(`plan failed:\n${plan.stderr}`);
  return 'planned';
}

/** Throws if the program refuses the fixed copy of `files`. */
export function judgeFix(caseFolder: string, files: string, program: string): FixOutcome {
  return withCopyOf(files, (folder) => {
    setUp(caseFolder, folder);
    return fixAndJudge(folder, terraformIn(folder, program));
  });
}
