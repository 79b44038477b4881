// Printing diagnostics, for people or as JSON.
#include "harmless.h"
#include "job.h"
#include "json.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

#define BOLD "\033[1m"
#define GREEN "\033[1;32m"
#define PLAIN "\033[0m"

static const struct {
  const char *name;
  const char *color;
} severities[] = {
    [IRK_ERROR] = {"error", "\033[1;31m"},
    [IRK_WARNING] = {"warning", "\033[1;35m"},
    [IRK_REMARK] = {"remark", "\033[1;34m"},
    [IRK_NOTE] = {"note", "\033[1;36m"},
};

static bool wants_color(const Command *command) {
  if (command->color != COLOR_ON_TERMINAL)
    return command->color == COLOR_ALWAYS;
  const char *const no_color = getenv("NO_COLOR");
  const char *const terminal = getenv("TERM");
  return !(no_color && *no_color) && !(terminal && !strcmp(terminal, "dumb")) && isatty(STDERR_FILENO);
}

// As in "at byte 84, in @f, block %entry: ".
static void print_context(FILE *out, const irk_diagnostic *diagnostic) {
  const bool by_offset = !diagnostic->line && diagnostic->offset >= 0;
  if (by_offset)
    fprintf(out, "at byte %" PRId64, diagnostic->offset);
  if (*diagnostic->function)
    fprintf(out, "%sin %s", by_offset ? ", " : "", diagnostic->function);
  if (*diagnostic->block)
    fprintf(out, ", block %s", diagnostic->block);
  if (by_offset || *diagnostic->function)
    fputs(": ", out);
}

static void print_text(FILE *out, const irk_diagnostic *diagnostic, bool color) {
  const char *const plain = color ? PLAIN : "";
  fprintf(out, "%s%s:", color ? BOLD : "", diagnostic->file);
  if (diagnostic->line)
    fprintf(out, "%" PRIu32 ":%" PRIu32 ":", diagnostic->line, diagnostic->column);
  fprintf(out, " %s%s:%s ", color ? severities[diagnostic->severity].color : "",
          severities[diagnostic->severity].name, plain);
  if (diagnostic->severity != IRK_NOTE || !diagnostic->line)
    print_context(out, diagnostic);
  fputs(diagnostic->message, out);
  if (*diagnostic->rule)
    fprintf(out, " [%s]", diagnostic->rule);
  fputc('\n', out);
  if (*diagnostic->excerpt)
    fprintf(out, "%s\n", diagnostic->excerpt);
  if (!*diagnostic->excerpt || !diagnostic->caret)
    return;
  fprintf(out, "%*s%s^", (int)diagnostic->caret - 1, "", color ? GREEN : "");
  for (uint32_t i = 1; i < diagnostic->width; i++)
    fputc('~', out);
  fprintf(out, "%s\n", plain);
}

static void print_json_fields(FILE *out, const irk_diagnostic *diagnostic) {
  fprintf(out, "\"severity\":\"%s\"", severities[diagnostic->severity].name);
  print_json_field(out, "rule", diagnostic->rule);
  print_json_field(out, "message", diagnostic->message);
  print_json_field(out, "file", diagnostic->file);
  if (diagnostic->line)
    fprintf(out, ",\"line\":%" PRIu32 ",\"column\":%" PRIu32, diagnostic->line, diagnostic->column);
  if (diagnostic->offset >= 0)
    fprintf(out, ",\"offset\":%" PRId64, diagnostic->offset);
  print_json_field(out, "function", diagnostic->function);
  print_json_field(out, "block", diagnostic->block);
  print_json_field(out, "excerpt", diagnostic->excerpt);
  if (diagnostic->line)
    fprintf(out, ",\"end_line\":%" PRIu32 ",\"end_column\":%" PRIu32, diagnostic->end_line,
            diagnostic->end_column);
  if (diagnostic->replacement) {
    fputs(",\"replacement\":", out);
    print_json_string(out, diagnostic->replacement);
  }
}

static void print_json(FILE *out, const irk_diagnostic *diagnostic) {
  fputc('{', out);
  print_json_fields(out, diagnostic);
  fputs(",\"notes\":[", out);
  for (const irk_diagnostic *note = diagnostic->note; note; note = note->note) {
    fputc('{', out);
    print_json_fields(out, note);
    fputs(note->note ? "}," : "}", out);
  }
  fputs("]}\n", out);
}

// Standard output is kept clear of JSON wherever it may carry a module.
FILE *json_stream(const Job *job) {
  const Command *const command = job->command;
  const bool is_free = command->output
                           ? !names_standard_output(command->output)
                           : command->tool->id == IR_VERIFY && (!command->as_text || command->disable_output);
  return is_free ? job->out : job->err;
}

void report_diagnostic(Job *job, const irk_diagnostic *diagnostic) {
  if (job->command->quiet)
    return;
  switch (job->command->format) {
  case FORMAT_JSON: print_json(json_stream(job), diagnostic); break;
  case FORMAT_SARIF: sarif_add(job, diagnostic); break;
  case FORMAT_TEXT:
    for (const bool color = wants_color(job->command); diagnostic; diagnostic = diagnostic->note)
      print_text(job->err, diagnostic, color);
    break;
  }
}

// Returns false if memory runs out.
static bool print_diagnostics(Job *job, irk_module *module) {
  const uint32_t count = job->command->quiet ? 0 : irk_module_diagnostic_count(module);
  for (uint32_t i = 0; i < count; i++) {
    const irk_diagnostic *const diagnostic = irk_module_diagnostic(module, i);
    if (!diagnostic)
      return false;
    report_diagnostic(job, diagnostic);
  }
  return true;
}

Status report_module(Job *job, irk_module *module, irk_status status) {
  if (status == IRK_NO_MEMORY || !print_diagnostics(job, module))
    return report_trouble(job, "work on", job->path, strerror(ENOMEM));
  return status == IRK_OK ? STATUS_OK : STATUS_INVALID;
}

Status report_trouble(Job *job, const char *action, const char *path, const char *reason) {
  fprintf(job->err, "%s: error: cannot %s '", job->command->tool->name, action);
  print_harmlessly(job->err, path);
  fputs("': ", job->err);
  print_harmlessly(job->err, reason);
  fputc('\n', job->err);
  return STATUS_TROUBLE;
}
