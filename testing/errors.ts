// Errors as Terraform prints them, and the diagnosis of source beside them.
import { printTranscript, readPrinted, TRANSCRIPT_FILE } from '../parser/index.js';
import { diagnose, filesOf } from './source.js';

/** `block` is the words that open it, such as `resource "x_y" "a"`. */
export function errorText(summary, { address, block, file = 'main.tf', line = 1, code = '{', detail = '' } = {}) {
  const place = block ? `  on ${file} line ${line}, in ${block}:\n  ${line}:   ${code}\n` : '';
  return `\nError: ${summary}\n\n${address ? `  with ${address},\n` : ''}${place}\n${detail}\n`;
}

export function errorOn(address, summary, detail = '') {
  const [, data, type, name] = /(data\.)?(\w+)\.(\w+)(?:\[[^\]]*\])?$/.exec(address);
  return errorText(summary, { address, block: `${data ? 'data' : 'resource'} "${type}" "${name}"`, detail });
}

export const filesBeside = (source, text) =>
  new Map([...filesOf(source), [TRANSCRIPT_FILE, printTranscript(readPrinted(text))]]);

export async function diagnosisBeside(source, text, options) {
  const diagnosis = await diagnose(filesBeside(source, text), options);
  const [error] = diagnosis.reported;
  return { ...diagnosis, error, finding: diagnosis.findings.find(({ id }) => id === error?.finding) };
}

export const KEY_RING = `
  resource "google_project_service" "kms" {
    project = "p"
    service = "cloudkms.googleapis.com"
  }

  resource "google_kms_key_ring" "records" {
    count    = 40
    project  = "p"
    name     = "records-\${count.index}"
    location = "europe"
  }
`;

export const API_IS_OFF = 'Error creating KeyRing: googleapi: Error 403: KMS API has not been used in project 1 before';
