import { applyEdits, describeAll, findFix } from '../analysis/index.js';
import { diagnose } from '../api/analysis.js';
import { analyseFiles as analyse } from '../api/options.js';

export { analyse, diagnose };

function dedent(text) {
  const margin = /^\n( *)/.exec(text)?.[1];
  return margin === undefined
    ? text
    : `${text
        .slice(1)
        .replace(new RegExp(`^${margin}`, 'gm'), '')
        .trimEnd()}\n`;
}

/** A workspace from the text of `main.tf`, or from texts by path. */
export function filesOf(source) {
  if (source instanceof Map) return source;
  const entries = typeof source === 'string' ? [['main.tf', source]] : Object.entries(source);
  return new Map(entries.map(([path, text]) => [path, dedent(text)]));
}

export const diagnosisOf = (source, options) => diagnose(filesOf(source), options);

export async function findingsOf(rule, source, options) {
  return (await diagnosisOf(source, options)).findings.filter((finding) => finding.rule === rule);
}

/** Applies the first fix of a kind. `text` is all the files after it, with runs of spaces made one. */
export async function withFix(kind, source, options) {
  const analysis = await analyse(filesOf(source), options);
  const { cycles, findings } = describeAll(analysis);
  const offered = [...cycles, ...findings].flatMap(({ fixes }) => fixes);
  const report = offered.find((fix) => fix.kind === kind);
  if (!report) throw new Error(`No ${kind} among: ${offered.map((fix) => fix.kind).join(', ')}`);
  const files = applyEdits(analysis.files, findFix(analysis, report.id).edits);
  const text = [...files.values()].join('\n').replace(/ +/g, ' ');
  return { fix: report, files, text, after: await diagnose(files, { ...options, root: analysis.root }) };
}

export async function kindsOffered(source) {
  return (await diagnosisOf(source)).cycles.flatMap(({ fixes }) => fixes.map(({ kind }) => kind));
}

export const awsLock = (version) => `provider "registry.terraform.io/hashicorp/aws" {\n  version = "${version}"\n}\n`;

export const MUTUAL_GROUPS = dedent(`
  resource "aws_security_group" "api" {
    name = "api"

    ingress {
      from_port       = 8443
      to_port         = 8443
      protocol        = "tcp"
      security_groups = [aws_security_group.worker.id]
    }
  }

  resource "aws_security_group" "worker" {
    name = "worker"

    ingress {
      from_port       = 9000
      to_port         = 9000
      protocol        = "tcp"
      security_groups = [aws_security_group.api.id]
    }
  }
`);

/** `count` resources, each of which refers to the next and the last to the first. */
export const ringOf = (count) =>
  Array.from(
    { length: count },
    (_, i) => `resource "terraform_data" "r${i}" {\n  input = terraform_data.r${(i + 1) % count}.id\n}\n`,
  ).join('');
