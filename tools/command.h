// The command line that the tools share.
#ifndef IRK_TOOLS_COMMAND_H
#define IRK_TOOLS_COMMAND_H

#include <irkit/irkit.h>

// The exit statuses. When several apply, the highest counts.
typedef enum Status { STATUS_OK, STATUS_INVALID, STATUS_TROUBLE } Status;

typedef enum ToolId {
  IR_AS = 1 << 0,
  IR_DIS = 1 << 1,
  IR_VERIFY = 1 << 2,
  IR_LINK = 1 << 3,
  IR_EXTRACT = 1 << 4
} ToolId;
typedef enum Color { COLOR_ON_TERMINAL, COLOR_ALWAYS, COLOR_NEVER } Color;
typedef enum Format { FORMAT_TEXT, FORMAT_JSON, FORMAT_SARIF } Format;
typedef enum Choice { CHOICE_OPEN, CHOICE_YES, CHOICE_NO } Choice;

typedef struct Words {
  const char **items;
  size_t count;
} Words;

typedef struct Command {
  const struct Tool *tool;
  Words inputs;
  Words functions;
  Words allowed_losses;
  Words variables, aliases, function_patterns, variable_patterns, alias_patterns;
  Words overrides;
  Words owned; // the contents of response files
  const char *output;
  const char *member;
  const char *stdin_name;
  irk_warning_setting *warnings;
  size_t warning_count;
  const char *data_layout;
  uint32_t release;
  uint32_t threads;
  uint32_t error_limit;
  Color color;
  Format format;
  Choice opaque_pointers, records_in_text, records_in_bitcode;
  bool no_limits, dump_stream;
  bool quiet, verbose, warnings_are_errors;
  bool force, disable_output, disable_verify, discard_value_names;
  bool module_hash, dump, show_annotations, only_metadata, stable, list, info;
  bool as_text, strip_debug, repack;
  bool only_needed, internalize, keep_first, suppress_warnings, ignore_non_bitcode;
  bool delete_chosen, recursive, keep_constants;
} Command;

typedef struct Job Job;

typedef struct Tool {
  ToolId id;
  const char *name;
  const char *purpose;
  void (*set_options)(const Command *command, irk_options *options);
  // Gets each module with the status of its opening, and prints its diagnostics.
  Status (*handle_module)(Job *job, irk_module *module, irk_status status);
  // May be null. Runs after the modules of an input, and gets the worst of their statuses.
  Status (*finish_input)(Job *job, Status status);
} Tool;

// Exits after --help and --version, and on wrong usage.
void command_parse(Command *command, const Tool *tool, int argc, char **argv);
_Noreturn void usage_error(const Command *command, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

// rules.c. The first is false for an option, given without its dashes, that does not set one warning.
bool parse_warning_option(Command *command, const char *option);
void explain_rule(const Command *command, const char *rule);

// spelling.c: LLVM's options that choose between two spellings of the IR.
void check_spelling(Command *command);
uint32_t flags_for_spelling(const Command *command);

void words_add(const Command *command, Words *words, const char *word);
// Adds the argument, or for `@FILE` the arguments in that file.
void add_argument(Command *command, Words *arguments, const char *argument);

#endif
