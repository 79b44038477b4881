// The options that name a rule: -Wno-RULE and its kin, and --explain.
#include "command.h"

#include <stdio.h>
#include <stdlib.h>

static const char *effect_of(const Command *command, const char *rule, const char **meaning) {
  const char *const effect = irk_rule_effect(rule, meaning);
  if (!effect)
    usage_error(command, "there is no rule '%s'; --explain=all lists them", rule);
  return effect;
}

static void set_warning(Command *command, const char *rule, irk_warning_level level) {
  if (!strcmp(effect_of(command, rule, NULL), "remark"))
    usage_error(command, "'%s' is no warning but a remark, which -v shows", rule);
  command->warnings = realloc(command->warnings, (command->warning_count + 1) * sizeof *command->warnings);
  if (!command->warnings)
    usage_error(command, "out of memory");
  command->warnings[command->warning_count++] = (irk_warning_setting){rule, level};
}

bool parse_warning_option(Command *command, const char *option) {
  static const struct {
    const char *prefix;
    irk_warning_level level;
  } forms[] = {
      {"Werror=", IRK_WARNING_FAILS}, {"Wno-error=", IRK_WARNING_SHOWN}, {"Wno-", IRK_WARNING_IGNORED}};
  for (size_t i = 0; i < sizeof forms / sizeof *forms; i++) {
    if (!strncmp(option, forms[i].prefix, strlen(forms[i].prefix))) {
      set_warning(command, option + strlen(forms[i].prefix), forms[i].level);
      return true;
    }
  }
  return false;
}

void explain_rule(const Command *command, const char *rule) {
  if (strcmp(rule, "all") != 0) {
    const char *meaning = NULL;
    const char *const effect = effect_of(command, rule, &meaning);
    printf("%s: %s\n%s: %s\n", rule, irk_rule_explanation(rule), effect, meaning);
    return;
  }
  for (uint32_t i = 0; (rule = irk_rule_name(i)); i++)
    printf("%-22s %-11s %s\n", rule, irk_rule_effect(rule, NULL), irk_rule_explanation(rule));
}
