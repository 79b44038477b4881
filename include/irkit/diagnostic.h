// Diagnostics: all that is known against a module so far, in the order of the input.
#ifndef IRK_DIAGNOSTIC_H
#define IRK_DIAGNOSTIC_H

#include "base.h"

IRK_BEGIN_DECLARATIONS

typedef enum irk_severity { IRK_ERROR, IRK_WARNING, IRK_REMARK, IRK_NOTE } irk_severity;

// The strings are printable UTF-8, and empty where there is nothing to say. Later versions add fields.
typedef struct irk_diagnostic {
  irk_severity severity;
  const char *rule; // a stable name such as "dominance"; empty for a note
  const char *message;
  const char *file;     // irk_module_name
  int64_t offset;       // in bytes from the start of the module's text or bitcode; -1 if it has no place
  uint32_t line;        // from 1; 0 unless the input is text
  uint32_t column;      // from 1, in bytes
  const char *function; // such as "@main"
  const char *block;    // such as "%entry"; only for binary input
  const char *excerpt;  // the source line, or for binary input the instruction
  uint32_t caret;       // which character of a source line's excerpt is meant, from 1; otherwise 0
  const struct irk_diagnostic *note; // the next of the notes that go with it, or null
  uint32_t end_line;                 // with end_column, the place just after the token that is meant
  uint32_t end_column;
  uint32_t character;      // `column` in Unicode characters; beyond the first 4,096 bytes, each counts as one
  uint32_t end_character;  // likewise
  uint32_t width;          // how many characters of the excerpt are meant, from `caret` on
  const char *replacement; // what is certain to mend it, in place of that token; null if nothing is
} irk_diagnostic;

uint32_t irk_module_diagnostic_count(const irk_module *module);
// Valid until the next call on the module. Null past the end, or if memory runs out.
const irk_diagnostic *irk_module_diagnostic(irk_module *module, uint32_t index);

// The manual's words for a rule. All three give null for a rule that this version does not have.

// The names, from index 0 on.
const char *irk_rule_name(uint32_t index);
// "error", "debug info", "warning" or "remark". `meaning`, which may be null, receives what follows from
// that.
const char *irk_rule_effect(const char *rule, const char **meaning);
const char *irk_rule_explanation(const char *rule);

IRK_END_DECLARATIONS

#endif
