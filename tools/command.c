// The table of options, and parsing by it. As in LLVM, one dash is as good as two.
#include "command.h"
#include "harmless.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum {
  EDITORS = IR_LINK | IR_EXTRACT, // these write to standard output by default
  WRITERS = IR_AS | IR_DIS | EDITORS,
  ALL_TOOLS = WRITERS | IR_VERIFY,
  DEFAULT_ERROR_LIMIT = 20
};

typedef enum OptionKind {
  OPTION_SWITCH,
  OPTION_CHOICE, // a switch that need not be given either way
  OPTION_TEXT,
  OPTION_TEXTS,
  OPTION_NUMBER,
  OPTION_RELEASE,
  OPTION_COLOR,
  OPTION_FORMAT,
  OPTION_PASSES,
  OPTION_IGNORED,
  OPTION_WARNING, // only for the help; see parse_warning_option
  OPTION_EXPLAIN,
  OPTION_HELP,
  OPTION_VERSION,
} OptionKind;

typedef struct Option {
  const char *name;
  const char *value; // what the help calls its value, if it needs one
  uint32_t tools;
  OptionKind kind;
  size_t field;
  const char *help; // null for a spelling that is only there for scripts written for LLVM
} Option;

#define FIELD(name) offsetof(Command, name)

static const Option options[] = {
    {"o", "FILE", WRITERS, OPTION_TEXT, FIELD(output), "write to FILE, or with - to standard output"},
    {"o", "FILE", IR_VERIFY, OPTION_TEXT, FIELD(output),
     "copy valid input to FILE, or with - to standard output"},
    {"llvm", "N", WRITERS, OPTION_RELEASE, 0, "write for LLVM N (default: $IRKIT_LLVM, or the input's own)"},
    {"llvm", "N", IR_VERIFY, OPTION_RELEASE, 0, "give the verdict of LLVM N (default: $IRKIT_LLVM, or any)"},
    {"S", NULL, IR_VERIFY, OPTION_SWITCH, FIELD(as_text), "print a valid module as text, as opt does"},
    {"S", NULL, EDITORS, OPTION_SWITCH, FIELD(as_text), "write text instead of bitcode"},
    {"only-needed", NULL, IR_LINK, OPTION_SWITCH, FIELD(only_needed),
     "from the second input on, take only what is needed"},
    {"internalize", NULL, IR_LINK, OPTION_SWITCH, FIELD(internalize),
     "from the second input on, make what is taken internal"},
    {"override", "FILE", IR_LINK, OPTION_TEXTS, FIELD(overrides),
     "link FILE last, and let its definitions win; repeatable"},
    {"keep-first", NULL, IR_LINK, OPTION_SWITCH, FIELD(keep_first),
     "of two definitions that clash, take the first"},
    {"suppress-warnings", NULL, IR_LINK, OPTION_SWITCH, FIELD(suppress_warnings),
     "do not warn of targets or module flags that differ"},
    {"ignore-non-bitcode", NULL, IR_LINK, OPTION_SWITCH, FIELD(ignore_non_bitcode),
     "do not warn of members of archives that hold no bitcode"},
    {"func", "NAME", IR_EXTRACT, OPTION_TEXTS, FIELD(functions),
     "choose this function; repeatable, like the next five"},
    {"glob", "NAME", IR_EXTRACT, OPTION_TEXTS, FIELD(variables), "choose this variable"},
    {"alias", "NAME", IR_EXTRACT, OPTION_TEXTS, FIELD(aliases), "choose this alias"},
    {"rfunc", "REGEX", IR_EXTRACT, OPTION_TEXTS, FIELD(function_patterns), "choose the functions that match"},
    {"rglob", "REGEX", IR_EXTRACT, OPTION_TEXTS, FIELD(variable_patterns), "choose the variables that match"},
    {"ralias", "REGEX", IR_EXTRACT, OPTION_TEXTS, FIELD(alias_patterns), "choose the aliases that match"},
    {"recursive", NULL, IR_EXTRACT, OPTION_SWITCH, FIELD(recursive),
     "also choose all that the chosen functions call"},
    {"delete", NULL, IR_EXTRACT, OPTION_SWITCH, FIELD(delete_chosen), "keep all but the chosen definitions"},
    {"keep-const-init", NULL, IR_EXTRACT, OPTION_SWITCH, FIELD(keep_constants),
     "keep the initializers of constants"},
    {"f", NULL, IR_AS | IR_VERIFY | EDITORS, OPTION_SWITCH, FIELD(force), "write bitcode even to a terminal"},
    {"disable-output", NULL, WRITERS, OPTION_SWITCH, FIELD(disable_output), "do everything but write"},
    {"disable-verify", NULL, IR_AS, OPTION_SWITCH, FIELD(disable_verify),
     "write the module without verifying it"},
    {"allow-loss", "NAME", WRITERS, OPTION_TEXTS, FIELD(allowed_losses),
     "convert even though LLVM N lacks NAME; repeatable"},
    {"data-layout", "LAYOUT", ALL_TOOLS, OPTION_TEXT, FIELD(data_layout), "replace the module's data layout"},
    {"module-hash", NULL, IR_AS, OPTION_SWITCH, FIELD(module_hash), "add a hash of the module, for ThinLTO"},
    {"repack", NULL, IR_AS, OPTION_SWITCH, FIELD(repack),
     "write one file of the input's shape, such as an archive"},
    {"show-annotations", NULL, IR_DIS, OPTION_SWITCH, FIELD(show_annotations),
     "add comments with types, use counts and source locations"},
    {"materialize-metadata", NULL, IR_DIS, OPTION_SWITCH, FIELD(only_metadata),
     "print globals and metadata, and no function body"},
    {"stable", NULL, IR_DIS, OPTION_SWITCH, FIELD(stable),
     "print text for diff, by default to standard output"},
    {"function", "NAME", IR_DIS, OPTION_TEXTS, FIELD(functions),
     "print this body alone, by default to standard output; repeatable"},
    {"list", NULL, IR_DIS, OPTION_SWITCH, FIELD(list), "list the symbols"},
    {"info", NULL, IR_DIS, OPTION_SWITCH, FIELD(info), "say what the file is, and which LLVM it needs"},
    {"dump", NULL, IR_DIS, OPTION_SWITCH, FIELD(dump_stream),
     "show the blocks and records of bitcode, and their sizes"},
    {"discard-value-names", NULL, WRITERS, OPTION_SWITCH, FIELD(discard_value_names),
     "number arguments, blocks and instructions instead"},
    {"strip-debug", NULL, WRITERS, OPTION_SWITCH, FIELD(strip_debug), "leave out all debug info"},
    {"member", "NAME", ALL_TOOLS, OPTION_TEXT, FIELD(member), "take only this member of an archive"},
    {"stdin-name", "NAME", ALL_TOOLS, OPTION_TEXT, FIELD(stdin_name), "call standard input by this name"},
    {"no-limits", NULL, ALL_TOOLS, OPTION_SWITCH, FIELD(no_limits),
     "let a small input take any time and memory"},
    {"j", "N", ALL_TOOLS, OPTION_NUMBER, FIELD(threads), "use N threads (default: one for each processor)"},
    {"Werror", NULL, ALL_TOOLS, OPTION_SWITCH, FIELD(warnings_are_errors), "treat warnings as errors"},
    {"Werror=RULE", NULL, ALL_TOOLS, OPTION_WARNING, 0, "treat this warning as an error"},
    {"Wno-error=RULE", NULL, ALL_TOOLS, OPTION_WARNING, 0, "keep this one a warning, despite -Werror"},
    {"Wno-RULE", NULL, ALL_TOOLS, OPTION_WARNING, 0, "do not show this warning"},
    {"explain", "RULE", ALL_TOOLS, OPTION_EXPLAIN, 0, "say what a rule means; --explain=all lists them"},
    {"error-limit", "N", ALL_TOOLS, OPTION_NUMBER, FIELD(error_limit),
     "show at most N errors for a module (default: 20; 0: all)"},
    {"format", "FORMAT", ALL_TOOLS, OPTION_FORMAT, 0,
     "print diagnostics as text, json (one object a line) or sarif"},
    {"color", NULL, ALL_TOOLS, OPTION_COLOR, 0, "colour diagnostics; also --color=always, never or auto"},
    {"q", NULL, ALL_TOOLS, OPTION_SWITCH, FIELD(quiet), "print no diagnostics"},
    {"v", NULL, ALL_TOOLS, OPTION_SWITCH, FIELD(verbose),
     "also print remarks, such as what conversion left out"},
    {"help", NULL, ALL_TOOLS, OPTION_HELP, 0, "print this help"},
    {"version", NULL, ALL_TOOLS, OPTION_VERSION, 0, "print the version"},

    {"h", NULL, ALL_TOOLS, OPTION_HELP, 0, NULL},
    {"help-hidden", NULL, ALL_TOOLS, OPTION_HELP, 0, NULL},
    {"help-list", NULL, ALL_TOOLS, OPTION_HELP, 0, NULL},
    {"help-list-hidden", NULL, ALL_TOOLS, OPTION_HELP, 0, NULL},
    {"d", NULL, IR_AS | IR_LINK, OPTION_SWITCH, FIELD(dump), NULL},
    {"disable-verify", NULL, IR_LINK, OPTION_IGNORED, 0, NULL},
    {"disable-lazy-loading", NULL, IR_LINK, OPTION_IGNORED, 0, NULL},
    {"disable-debug-info-type-map", NULL, IR_LINK, OPTION_IGNORED, 0, NULL},
    {"preserve-bc-uselistorder", NULL, IR_AS | EDITORS, OPTION_IGNORED, 0, NULL},
    {"preserve-ll-uselistorder", NULL, IR_DIS | EDITORS, OPTION_IGNORED, 0, NULL},
    {"passes", "verify", IR_VERIFY, OPTION_PASSES, 0, NULL},
    {"p", "verify", IR_VERIFY, OPTION_PASSES, 0, NULL},
    {"opaque-pointers", NULL, ALL_TOOLS, OPTION_CHOICE, FIELD(opaque_pointers), NULL},
    {"write-experimental-debuginfo", NULL, ALL_TOOLS, OPTION_CHOICE, FIELD(records_in_text), NULL},
    {"write-experimental-debuginfo-iterators-to-bitcode", NULL, ALL_TOOLS, OPTION_CHOICE,
     FIELD(records_in_bitcode), NULL},
    {"experimental-debuginfo-iterators", NULL, ALL_TOOLS, OPTION_IGNORED, 0, NULL},
    {"try-experimental-debuginfo-iterators", NULL, ALL_TOOLS, OPTION_IGNORED, 0, NULL},
    {"verify-each", NULL, IR_VERIFY, OPTION_IGNORED, 0, NULL},
    {"verify", NULL, IR_VERIFY, OPTION_IGNORED, 0, NULL},
    {"disable-output", NULL, IR_VERIFY, OPTION_SWITCH, FIELD(disable_output), NULL},
    {"f", NULL, IR_DIS, OPTION_IGNORED, 0, NULL},
};

#define OPTIONS_END (options + sizeof options / sizeof *options)

void usage_error(const Command *command, const char *format, ...) {
  char message[BUFSIZ];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(message, sizeof message, format, arguments);
  va_end(arguments);
  fprintf(stderr, "%s: error: ", command->tool->name);
  print_harmlessly(stderr, message);
  fputc('\n', stderr);
  exit(STATUS_TROUBLE);
}

static _Noreturn void exit_after_printing(void) { exit(fflush(stdout) ? STATUS_TROUBLE : STATUS_OK); }

static _Noreturn void print_help(const Tool *tool) {
  enum { HELP_COLUMN = 26 };
  printf("usage: %s [OPTION...] [FILE...]\n\n%s\n", tool->name, tool->purpose);
  puts("A FILE may be text, bitcode or bytecode, or an archive or object file with bitcode in it.\n"
       "Without one, or for -, standard input is read. @FILE stands for the arguments in FILE.\n");
  for (const Option *option = options; option < OPTIONS_END; option++) {
    if (!(option->tools & tool->id) || !option->help)
      continue;
    const bool is_short = !option->name[1] || option->name[0] == 'W';
    int width = printf("  %s%s", is_short ? "-" : "--", option->name);
    if (option->value)
      width += printf("%c%s", is_short ? ' ' : '=', option->value);
    printf("%*s%s\n", HELP_COLUMN - width, "", option->help);
  }
  puts("\nEnvironment: IRKIT_LLVM is the default for --llvm. NO_COLOR turns colour off.");
  puts("Exit status: 0 for success, 1 for invalid input, 2 for wrong usage or a failure to read or write.");
  exit_after_printing();
}

static _Noreturn void print_version(const Tool *tool) {
  printf("%s (irkit) %s\nfor LLVM %u to %u\n", tool->name, irk_version(), irk_oldest_release(),
         irk_newest_release());
  exit_after_printing();
}

static bool parse_number(const char *text, uint32_t *number) {
  char *end = NULL;
  errno = 0;
  const unsigned long long value = strtoull(text, &end, 10);
  *number = (uint32_t)value;
  return *text >= '0' && *text <= '9' && !*end && !errno && value <= UINT32_MAX;
}

static void set_release(Command *command, const char *source, const char *text) {
  if (!parse_number(text, &command->release) || command->release < irk_oldest_release() ||
      command->release > irk_newest_release())
    usage_error(command, "%s takes a release from %u to %u, not '%s'", source, irk_oldest_release(),
                irk_newest_release(), text);
}

static bool is_among(const char *word, const char *const *words) {
  while (*words && strcmp(*words, word) != 0)
    words++;
  return *words;
}

// `text` is null when the option stands alone.
static bool parse_switch(const char *text, bool *on) {
  static const char *const yes[] = {"true", "True", "TRUE", "1", "always", NULL};
  static const char *const no[] = {"false", "False", "FALSE", "0", "never", NULL};
  *on = !text || is_among(text, yes);
  return *on || is_among(text, no);
}

static bool parse_color(const char *text, Color *color) {
  bool on = false;
  if (parse_switch(text, &on))
    *color = on ? COLOR_ALWAYS : COLOR_NEVER;
  else if (!strcmp(text, "auto"))
    *color = COLOR_ON_TERMINAL;
  else
    return false;
  return true;
}

static bool parse_choice(const char *text, Choice *choice) {
  bool on = false;
  const bool is_known = parse_switch(text, &on);
  *choice = on ? CHOICE_YES : CHOICE_NO;
  return is_known;
}

static bool parse_format(const char *text, Format *format) {
  *format = !strcmp(text, "json") ? FORMAT_JSON : !strcmp(text, "sarif") ? FORMAT_SARIF : FORMAT_TEXT;
  return *format != FORMAT_TEXT || !strcmp(text, "text");
}

static bool apply_option(Command *command, const Option *option, const char *value) {
  void *const field = (char *)command + option->field;
  bool ignored = false;
  switch (option->kind) {
  case OPTION_SWITCH: return parse_switch(value, field);
  case OPTION_CHOICE: return parse_choice(value, field);
  case OPTION_TEXT: *(const char **)field = value; return true;
  case OPTION_TEXTS: words_add(command, field, value); return true;
  case OPTION_NUMBER: return parse_number(value, field);
  case OPTION_RELEASE: set_release(command, "--llvm", value); return true;
  case OPTION_COLOR: return parse_color(value, &command->color);
  case OPTION_FORMAT: return parse_format(value, &command->format);
  case OPTION_PASSES: return !strcmp(value, option->value);
  case OPTION_IGNORED: return parse_switch(value, &ignored);
  case OPTION_WARNING: return false;
  case OPTION_EXPLAIN: explain_rule(command, value); exit_after_printing();
  case OPTION_HELP: print_help(command->tool);
  case OPTION_VERSION: print_version(command->tool);
  }
  return false;
}

static const Option *find_option(const Command *command, const char *name, size_t length) {
  for (const Option *option = options; option < OPTIONS_END; option++) {
    if (option->tools & command->tool->id && !strncmp(option->name, name, length) && !option->name[length])
      return option;
  }
  return NULL;
}

// Returns how many further arguments it took.
static size_t parse_option(Command *command, const char *argument, const char *next) {
  const char *const name = argument + (argument[1] == '-' ? 2 : 1);
  const bool is_jobs = name[0] == 'j' && name[1] >= '0' && name[1] <= '9';
  const size_t length = is_jobs ? 1 : strcspn(name, "=");
  bool on = false;
  const bool is_switch = name[length] == '=' && parse_switch(name + length + 1, &on); // as in -Werror=true
  if (!is_switch && parse_warning_option(command, name))
    return 0;
  const Option *const option = find_option(command, name, length);
  if (!option)
    usage_error(command, "unknown option '%s'; see %s --help", argument, command->tool->name);
  const bool takes_next = option->value && !name[length];
  if (takes_next && !next)
    usage_error(command, "'%s' needs a value", argument);
  const char *const attached = name[length] ? name + length + !is_jobs : NULL;
  const char *const value = takes_next ? next : attached;
  if (!apply_option(command, option, value))
    usage_error(command, "'%.*s' cannot take the value '%s'", (int)(name + length - argument), argument,
                value);
  return takes_next;
}

void command_parse(Command *command, const Tool *tool, int argc, char **argv) {
  *command = (Command){.tool = tool, .stdin_name = "<stdin>", .error_limit = DEFAULT_ERROR_LIMIT};
  Words arguments = {0};
  for (int i = 1; i < argc; i++)
    add_argument(command, &arguments, argv[i]);
  bool options_ended = false;
  for (size_t i = 0; i < arguments.count; i++) {
    const char *const argument = arguments.items[i];
    if (options_ended || argument[0] != '-' || !argument[1])
      words_add(command, &command->inputs, argument);
    else if (!strcmp(argument, "--"))
      options_ended = true;
    else
      i += parse_option(command, argument, i + 1 < arguments.count ? arguments.items[i + 1] : NULL);
  }
  free((void *)arguments.items);

  const char *const release = getenv("IRKIT_LLVM");
  if (!command->release && release && *release)
    set_release(command, "IRKIT_LLVM", release);
  check_spelling(command);
  if (!command->inputs.count)
    words_add(command, &command->inputs, "-");
  if (!command->output && tool->id & EDITORS)
    command->output = "-";
  if (command->repack && !command->output && !command->disable_output)
    usage_error(command, "--repack needs -o FILE");
  if (tool->id != IR_LINK && command->output && command->inputs.count > 1 &&
      strcmp(command->output, "-") != 0)
    usage_error(command, "-o names one file, but there are %zu inputs", command->inputs.count);
}
