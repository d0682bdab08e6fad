// Judges the claims of `cases/expected`, each case's fix, and the fixes of generated configurations, with Terraform.
// Also compares generated Terragrunt repositories with `terragrunt`.
// `npm run check:terraform -- [--local] [--tofu] [WORD | --seeds FIRST COUNT | --terragrunt FIRST COUNT]`
//   --local  skips what needs a cloud's provider
//   --tofu   has OpenTofu stand in for Terraform
//   WORD     takes only the cases that have it in their path
//   --seeds  takes only generated configurations, COUNT of them from the seed FIRST
//   --terragrunt  takes only generated Terragrunt repositories, likewise
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import which from 'which';
import { EXPECTED, expectedCases, foldersIn } from './cases/expected.js';
import { judgeClaims } from './cases/judge-claims.js';
import { judgeFix } from './cases/judge-fix.js';
import { cloudProvidersIn } from './cases/providers.js';
import { hunt } from './hunt/index.js';
import { compareWithTerragrunt } from './terragrunt/index.js';

/** Each group of cases with a fix, and the folder in which a case of it keeps its files. */
const GROUPS_WITH_FIXES = { 'cases/cycles': 'config', [join(EXPECTED, 'fixes')]: 'files' };
/** Enough for each kind of generated configuration to come up. */
const USUAL_SEEDS = { first: 0, count: 18 };
const USUAL_REPOSITORIES = { first: 0, count: 30 };

const { values: flags, positionals } = parseArgs({
  options: {
    local: { type: 'boolean' },
    tofu: { type: 'boolean' },
    seeds: { type: 'boolean' },
    terragrunt: { type: 'boolean' },
  },
  allowPositionals: true,
});
const isChosen = (caseFolder: string): boolean => caseFolder.includes(positionals[0] ?? '');
const missingProviders = (files: string): string => (flags.local ? cloudProvidersIn(files).join(', ') : '');

const claims = { held: 0, 'held with Terraform': 0, skipped: 0, failed: 0 };
const fixes = { 'not fixed': 0, validated: 0, planned: 0, skipped: 0, failed: 0 };

function checkClaims(caseFolder: string, terraform: string, tofu: string | undefined): void {
  const missing = missingProviders(join(caseFolder, 'files'));
  try {
    for (const { claim, verdict } of judgeClaims(caseFolder, missing ? {} : { terraform, tofu })) {
      if (verdict.kind === 'held') {
        claims[verdict.usedTerraform ? 'held with Terraform' : 'held']++;
      } else if (verdict.kind === 'skipped' && missing) {
        claims.skipped++;
        console.log(`${caseFolder}: skipped, needs ${missing}: ${claim}`);
      } else {
        claims.failed++;
        const why = verdict.kind === 'failed' ? verdict.why : 'This needs `tofu` on PATH.';
        console.log(`${caseFolder}: FAILED: ${claim}\n${why}`);
      }
    }
  } catch (error) {
    claims.failed++;
    console.log(`${caseFolder}: FAILED\n${String(error)}`);
  }
}

function checkFix(caseFolder: string, files: string, terraform: string): void {
  const missing = missingProviders(files);
  if (missing) {
    fixes.skipped++;
    console.log(`${caseFolder}: fix skipped, needs ${missing}`);
    return;
  }
  try {
    const outcome = judgeFix(caseFolder, files, terraform);
    fixes[outcome]++;
    console.log(`${caseFolder}: ${outcome}`);
  } catch (error) {
    fixes.failed++;
    console.log(`${caseFolder}: fix FAILED\n${String(error)}`);
  }
}

function summaryOf(counts: Readonly<Record<string, number>>): string {
  const parts = Object.entries(counts).map(([outcome, count]) => `${count} ${outcome}`);
  return parts.join(', ');
}

function checkCases(name: string, program: string, tofu: string | undefined): boolean {
  for (const caseFolder of expectedCases().filter(isChosen)) checkClaims(caseFolder, program, tofu);
  for (const [group, part] of Object.entries(GROUPS_WITH_FIXES)) {
    for (const caseFolder of foldersIn(group).filter(isChosen)) checkFix(caseFolder, join(caseFolder, part), program);
  }

  console.log(`Claims, with ${name}: ${summaryOf(claims)}\nFixes, with ${name}: ${summaryOf(fixes)}`);
  const claimsRun = claims['held with Terraform'] + claims.failed;
  const fixesRun = fixes.validated + fixes.planned + fixes.failed;
  // A few chosen cases may have only claims or only fixes, but the whole set has both.
  const hasRun = positionals.length ? claimsRun + fixesRun > 0 : claimsRun > 0 && fixes.planned > 0;
  if (!hasRun) console.error(`Too little reached ${name} for this to count as a check.`);
  return hasRun && !claims.failed && !fixes.failed;
}

function refuse(message: string): never {
  console.error(message);
  process.exit(2);
}

const programOf = (name: string): string =>
  which.sync(name, { nothrow: true }) ?? refuse(`This needs \`${name}\` on PATH.`);

function chosenSeeds(flag: string): [first: number, count: number] {
  if (!/^\d+ [1-9]\d*$/.test(positionals.join(' ')))
    refuse(`${flag} needs the first seed and how many to run, as in \`${flag} 0 300\`.`);
  return [Number(positionals[0]), Number(positionals[1])];
}

/** Their modules take a `source` from a variable in Terraform's way, which OpenTofu does not have. */
function checkRepositories(first: number, count: number): Promise<boolean> {
  return compareWithTerragrunt(
    { terragrunt: programOf('terragrunt'), terraform: programOf('terraform') },
    first,
    count,
  );
}

async function check(): Promise<boolean> {
  if (flags.terragrunt) return checkRepositories(...chosenSeeds('--terragrunt'));
  const name = flags.tofu ? 'tofu' : 'terraform';
  const program = programOf(name);
  if (flags.seeds) return hunt(program, ...chosenSeeds('--seeds'));
  const casesHold = checkCases(name, program, which.sync('tofu', { nothrow: true }) ?? undefined);
  if (positionals.length) return casesHold;
  const seedsHold = await hunt(program, USUAL_SEEDS.first, USUAL_SEEDS.count);
  const repositoriesHold = flags.tofu || (await checkRepositories(USUAL_REPOSITORIES.first, USUAL_REPOSITORIES.count));
  return casesHold && seedsHold && repositoriesHold;
}

// Terraform would otherwise ask its maker's server for a newer version.
process.env.CHECKPOINT_DISABLE = '1';
process.exitCode = (await check()) ? 0 : 1;
