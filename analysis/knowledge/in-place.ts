/** Arguments that hold a document, tags or settings, which nearly every type updates in place. */
export const UPDATED_IN_PLACE =
  /^(tags|labels|annotations|(assume_role_|inline_|access_)?policy|policy_data|access_policies|environment|app_settings)$/;
