export const NOT_IMPORTABLE = [
  /^(null_resource|archive_file|local_(sensitive_)?file|random_(pet|shuffle)|tls_\w+)$/,
  /^kubernetes_(annotations|labels|env|node_taint|token_request_v1|(config_map|secret)_v1_data)$/,
  /^aws_(autoscaling_attachment|elb_attachment|iam_policy_attachment|acm_certificate_validation|s3_object_copy)$/,
];

/** Whether `import` can adopt an object of this type. Nearly all can. */
export function isImportable(type: string): boolean {
  return !NOT_IMPORTABLE.some((types) => types.test(type));
}
