// What each provider needs to start with no account and no network.
import { mkdirSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const GUID = '00000000-0000-0000-0000-000000000000';

const SETTINGS: Readonly<Record<string, string>> = {
  aws: `
    region                      = "us-east-1"
    access_key                  = "dummy"
    secret_key                  = "dummy"
    max_retries                 = 1
    skip_credentials_validation = true
    skip_metadata_api_check     = true
    skip_region_validation      = true
    skip_requesting_account_id  = true`,
  azurerm: `
    subscription_id                 = "${GUID}"
    resource_provider_registrations = "none"
    features {}`,
  // With a key that cannot sign, a request fails at once. With a token it would be tried again for minutes.
  google: `
    credentials = jsonencode({ type = "service_account", client_email = "dummy", private_key = "dummy" })
    project     = "dummy"
    region      = "us-central1"
    zone        = "us-central1-a"`,
};

export function dummyProviderBlock(name: string): string {
  const settings = SETTINGS[name];
  return settings ? `provider "${name}" {${settings}\n}\n` : '';
}

/** Azure's providers have no setting that skips the login. They ask `az`, and this one answer fits each question. */
function azureCliStub(): string {
  const claims = Buffer.from(JSON.stringify({ oid: GUID, tid: GUID, appid: GUID })).toString('base64url');
  const answer = {
    'azure-cli': '2.70.0',
    id: GUID,
    tenantId: GUID,
    user: { name: 'dummy', type: 'user' },
    accessToken: `e30.${claims}.dummy`,
    tokenType: 'Bearer',
    expiresOn: '2999-01-01 00:00:00.000000',
  };
  const json = JSON.stringify(answer);
  return `#!/bin/sh\ncase "$*" in *"account list"*) echo '[${json}]' ;; *) echo '${json}' ;; esac\n`;
}

/** An environment that has none of the user's credentials. */
export function dummyEnvironment(folder: string): NodeJS.ProcessEnv {
  const programs = join(folder, 'bin');
  mkdirSync(programs, { recursive: true });
  writeFileSync(join(programs, 'az'), azureCliStub(), { mode: 0o755 });
  return {
    PATH: [programs, process.env.PATH].join(delimiter),
    HOME: folder,
    CHECKPOINT_DISABLE: '1',
    ARM_PROVIDER_ENHANCED_VALIDATION: 'false',
  };
}
