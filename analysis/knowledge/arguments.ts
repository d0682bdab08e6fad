// What a cloud does with an argument, which no schema says.

/** Arguments that are stored unread. */
export const STORED_AS_TEXT =
  /(^|\.)(tags?|labels|annotations|(\w+_)?description|comment|user_data(_base64)?|custom_data|app_settings|metadata_startup_script|environment_variables?|env|cors|cors_rule|dimensions|provisioner|connection)(\.|$)|^(environment\.variables|body|definition|container_definitions)$|^metadata$|^statement\.((not_)?resources|condition\.\w+)$/;

/** Arguments that name something which must exist already. */
export const LOOKED_UP =
  /principal|member|destination|target|role|boundary|redrive|dead_letter|lambda_config|log_group|replace_triggered_by|(^|[._])(arns?|ids?|url|uri|bucket|scope|topic|service_account\w*)$/;

/** Arguments that give a resource its own name. */
export const OWN_NAME = /^(name|name_prefix|display_name|bucket_prefix|alarm_name)$/;

/** Types that call no cloud, and so look nothing up. */
export const NO_CLOUD =
  /^(terraform_data|null_resource|local_(sensitive_)?file|random_\w+|time_\w+|cloudinit_config|null_data_source)$/;

/** Attributes by which others find an object. */
export const IDENTITY = /(^|_)(name|id|identifier|bucket|family|arn|email|filename)$/;

/** Arguments that single out one object, where the rest only narrow the search. */
export const IDENTIFYING =
  /^(id|arn|name|bucket|filename|identifier|account_id|(function|user|group|cluster|log_group|display)_name|\w+_identifier|(secret|dataset|key)_id)$/;

/** Arguments that say how to read, not what. */
export const READ_OPTIONS = /^(with_decryption|most_recent|private_zone|region)$/;

/** A lookup's arguments and filters, by the name that the resource has for them. */
export const RENAMED: Readonly<Record<string, string>> = {
  cluster_name: 'name',
  user_name: 'name',
  group_name: 'name',
  db_instance_identifier: 'identifier',
  'group-name': 'name',
  'vpc-id': 'vpc_id',
  'cidr-block': 'cidr_block',
};

/** Types that give something a right, which it may need as soon as it is created. */
export const GRANTS_PERMISSION =
  /_(policy|policy_attachment|permission|role_assignment|role_binding(_v1)?|grant|iam_(member|binding))$/;
