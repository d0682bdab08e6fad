// Access is granted: a resource uses a target when it is created, and another grants that to its identity.
import { ACCOUNT, BUCKET, KEY, SECRET, TOPIC } from './google-sorts.js';
import {
  ifSet,
  needed,
  same,
  types,
  waiter,
  type Condition,
  type Link,
  type Path,
  type Prerequisite,
} from './prerequisite.js';

const READS_SECRETS = types(
  'google_cloud_run_(service|v2_service|v2_job|v2_worker_pool)',
  'google_cloudfunctions2?_function',
);
const SECRETS: Path =
  '*.secret_key_ref.name|*.secret.secret_name|*.secret_key_ref.secret|*.volumes.secret.secret|*.secret_environment_variables.secret|*.secret_volumes.secret';
const RUNS_AS: Path =
  'template.*.service_account|*.service_account_name|service_config.service_account_email|service_account_email';
const KEYS: Path =
  '*.kms_key_name|*.crypto_key_name|*.cloud_kms_key|*.default_kms_key_name|*.kms_key_self_link|*.kms_key|*.encryption_key_name|*.encryption_key|*.boot_disk_kms_key|database_encryption.key_name';
const MEMBERS: Path = 'member|members';

const sameAccount = (at: Path): Link => same(ACCOUNT, at, MEMBERS);
const hasRole = (role: RegExp): Condition => needed.is('role', role);

export const GOOGLE_ACCESS: readonly Prerequisite[] = [
  {
    waiter: READS_SECRETS,
    needs: types('google_secret_manager_secret_iam_(member|binding)'),
    where: [same(SECRET, SECRETS, 'secret_id'), ifSet(sameAccount(RUNS_AS)), hasRole(/secretAccessor/)],
    because: 'checks that its service account may read the secret',
    failsWith: 'Permission denied on secret',
  },
  {
    waiter: READS_SECRETS,
    needs: types('google_project_iam_(member|binding)'),
    where: [sameAccount(RUNS_AS), waiter.sets(SECRETS), hasRole(/secretAccessor/)],
    because: 'checks that its service account may read its secrets',
    failsWith: 'Permission denied on secret',
  },
  {
    waiter: READS_SECRETS,
    needs: types('google_secret_manager_secret_version'),
    where: [same(SECRET, SECRETS, 'secret')],
    because: 'reads a version of the secret',
    failsWith: 'Secret …/versions/… was not found',
  },
  {
    waiter: types('google_cloud_run_(v2_)?service'),
    needs: types('google_secret_manager_secret_iam_(member|binding)'),
    where: [
      same(SECRET, '*.env.value > secret|secret_id', 'secret_id'),
      sameAccount(RUNS_AS),
      hasRole(/secretAccessor/),
    ],
    because: 'is told where the secret is, and is not ready until its container has started',
    failsWith: 'container failed to start',
  },
  {
    waiter: types('google_cloudbuildv2_connection'),
    needs: types('google_secret_manager_secret_iam_(member|binding|policy)'),
    where: [same(SECRET, '*.oauth_token_secret_version|*.user_token_secret_version > secret', 'secret_id')],
    because: 'reads its token as the Cloud Build service agent',
    failsWith: 'could not access secret',
  },
  {
    waiter: /^google_(?!kms_|\w+_template$)/,
    needs: types('google_kms_crypto_key_iam_(member|binding)'),
    where: [same(KEY, KEYS, 'crypto_key_id'), hasRole(/EncrypterDecrypter/)],
    because: 'is refused until its service agent may use the key',
  },
  {
    waiter: types('google_storage_notification'),
    needs: types('google_pubsub_topic_iam_(member|binding)'),
    where: [same(TOPIC, 'topic'), hasRole(/pubsub\.(publisher|editor|admin)/)],
    because: 'checks that Cloud Storage may publish to the topic',
    failsWith: 'does not have permission to publish messages to',
  },
  {
    waiter: types('google_secret_manager_(regional_)?secret'),
    needs: types('google_pubsub_topic_iam_(member|binding)'),
    where: [same(TOPIC, 'topics.name', 'topic'), hasRole(/pubsub\.publisher/)],
    because: 'checks that Secret Manager may publish to the topic',
    failsWith: "Permission 'pubsub.topics.publish' denied",
  },
  {
    waiter: types('google_storage_transfer_job'),
    needs: types('google_storage_bucket_iam_(member|binding)'),
    where: [same(BUCKET, '*.bucket_name', 'bucket'), needed.says(MEMBERS, /transfer/)],
    needsEach: true,
    because: 'checks that the transfer service may use the bucket',
    failsWith: 'Failed to obtain the location of the GCS bucket',
  },
  {
    waiter: types('google_pubsub_subscription'),
    needs: types('google_storage_bucket_iam_(member|binding)'),
    where: [same(BUCKET, 'cloud_storage_config.bucket', 'bucket'), needed.says(MEMBERS, /pubsub/)],
    needsEach: true,
    because: 'checks that Pub/Sub may write to the bucket',
    failsWith: 'did not have the necessary permissions configured to access the provided bucket',
  },
  {
    waiter: types('google_pubsub_subscription'),
    needs: types('google_(project|bigquery_dataset|bigquery_table)_iam_(member|binding)'),
    where: [waiter.sets('bigquery_config'), needed.says(MEMBERS, /gcp-sa-pubsub/), hasRole(/bigquery\./)],
    needsEach: true,
    because: 'checks that Pub/Sub may write to the table',
    failsWith: 'is missing permissions required to write to the BigQuery table',
  },
  {
    waiter: types('google_cloudfunctions2_function'),
    needs: types('google_project_iam_(member|binding)'),
    where: [
      sameAccount('build_config.service_account'),
      hasRole(/cloudbuild|logWriter|artifactregistry|storage\.object/),
    ],
    needsEach: true,
    because: 'is built as that service account',
    failsWith: 'missing permission on the build service account',
  },
  {
    waiter: types('google_cloudfunctions2_function', 'google_eventarc_trigger'),
    needs: types('google_project_iam_(member|binding)'),
    where: [sameAccount('event_trigger.service_account_email|service_account'), hasRole(/eventReceiver/)],
    because: 'checks that its service account may receive events',
    failsWith: 'Permission "eventarc.events.receiveEvent" denied',
  },
  {
    waiter: types('google_cloudfunctions2_function', 'google_eventarc_trigger'),
    needs: types('google_project_iam_(member|binding)'),
    where: [
      waiter.is('event_trigger.event_type|matching_criteria.value', /^google\.cloud\.storage\./),
      needed.says(MEMBERS, /storage_project_service_account|gs-project-accounts/),
      hasRole(/pubsub\.publisher/),
    ],
    because: 'checks that Cloud Storage may publish its events',
    failsWith: 'The Cloud Storage service account for your bucket is unable to publish',
  },
  {
    waiter: types('google_composer_environment'),
    needs: types('google_project_iam_(member|binding)'),
    where: [sameAccount('*.service_account'), hasRole(/composer\.worker/)],
    because: 'starts workers that run as that service account',
    failsWith: 'is expected to have at least one role like roles/composer.worker',
  },
  {
    waiter: types('google_dataproc_cluster'),
    needs: types('google_project_iam_(member|binding)'),
    where: [sameAccount('*.service_account'), hasRole(/dataproc\.worker/)],
    because: 'checks the roles of its service account',
    failsWith: 'is missing required permissions',
  },
  {
    waiter: types('google_dataflow_(flex_template_)?job'),
    needs: types('google_project_iam_(member|binding)'),
    where: [sameAccount('service_account_email'), hasRole(/dataflow\.worker/)],
    because: 'starts workers that run as that service account',
    failsWith: 'Permissions verification for controller service account failed',
  },
  {
    waiter: types('google_bigquery_data_transfer_config'),
    needs: types('google_(project|service_account)_iam_(member|binding)'),
    where: [needed.says(MEMBERS, /bigquerydatatransfer/), hasRole(/TokenCreator|ShortTermTokenMinter/)],
    because: 'checks that the transfer service may act as its account',
    failsWith: 'P4 service account needs iam.serviceAccounts.getAccessToken permission',
  },
];
