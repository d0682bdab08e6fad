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
