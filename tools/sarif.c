// Diagnostics as a SARIF 2.1.0 log, which services for code scanning read.
#include "job.h"
#include "json.h"

#include <inttypes.h>
#include <stdlib.h>

// Each result starts with a comma.
typedef struct Results {
  FILE *stream;
  char *text;
  size_t size;
} Results;

static Results *results; // for each input, since jobs may run side by side

void sarif_begin(const Command *command) {
  results = calloc(command->inputs.count, sizeof *results);
  if (!results)
    usage_error(command, "out of memory");
}

static void print_artifact(FILE *out, const char *path) {
  fprintf(out, "\"artifactLocation\":{\"uri\":\"%s", *path == '/' ? "file://" : "");
  for (const unsigned char *at = (const unsigned char *)path; *at; at++) {
    const bool is_letter = (*at | 0x20) >= 'a' && (*at | 0x20) <= 'z';
    fprintf(out, is_letter || strchr("0123456789/-._~", *at) ? "%c" : "%%%02X", *at);
  }
  fputs("\"}", out);
}

static void print_region(FILE *out, const char *name, const irk_diagnostic *diagnostic) {
  fprintf(out,
          "\"%s\":{\"startLine\":%" PRIu32 ",\"startColumn\":%" PRIu32 ",\"endLine\":%" PRIu32
          ",\"endColumn\":%" PRIu32 "}",
          name, diagnostic->line, diagnostic->character, diagnostic->end_line, diagnostic->end_character);
}

// The archive among the paths that a name such as `libx.a(x.o)` stands for a member of, or null.
static const char *archive_among(Words paths, const char *name) {
  for (size_t i = 0; i < paths.count; i++) {
    const size_t length = strlen(paths.items[i]);
    if (!strncmp(name, paths.items[i], length) && name[length] == '(')
      return paths.items[i];
  }
  return NULL;
}

// A part of a container has no address of its own, so it is the file that is named.
static const char *file_of(const Job *job, const irk_diagnostic *diagnostic) {
  if (job->command->tool->id != IR_LINK)
    return input_name(job);
  const char *archive = archive_among(job->command->inputs, diagnostic->file);
  archive = archive ? archive : archive_among(job->command->overrides, diagnostic->file);
  return archive ? archive : diagnostic->file;
}

static void print_location(FILE *out, const Job *job, const irk_diagnostic *diagnostic) {
  fputs("\"physicalLocation\":{", out);
  print_artifact(out, file_of(job, diagnostic));
  if (diagnostic->line) {
    fputc(',', out);
    print_region(out, "region", diagnostic);
  }
  fputc('}', out);
  if (!*diagnostic->function)
    return;
  fputs(",\"logicalLocations\":[{\"kind\":\"function\"", out);
  print_json_field(out, "name", diagnostic->function);
  fputs("}]", out);
}

static void print_words(FILE *out, const char *separator, const char *text) {
  fputs(*text ? separator : "", out);
  print_json_characters(out, text);
}

// It also says what no location can: the hints, and the place within binary input.
static void print_message(FILE *out, const Job *job, const irk_diagnostic *diagnostic) {
  fputs("\"message\":{\"text\":\"", out);
  print_words(out, "", diagnostic->message);
  if (!diagnostic->line) {
    const bool is_member = job->command->tool->id == IR_LINK ? file_of(job, diagnostic) != diagnostic->file
                                                             : job->member.size > 0;
    print_words(out, "\\nin ", is_member ? diagnostic->file : "");
    print_words(out, "\\nin ", diagnostic->function);
    print_words(out, ", block ", diagnostic->block);
    print_words(out, ":", diagnostic->excerpt);
  }
  for (const irk_diagnostic *note = *diagnostic->rule ? diagnostic->note : NULL; note; note = note->note)
    print_words(out, "\\nnote: ", note->line ? "" : note->message);
  fputs("\"}", out);
}

static void print_related_locations(FILE *out, const Job *job, const irk_diagnostic *diagnostic) {
  uint32_t count = 0;
  for (const irk_diagnostic *note = diagnostic->note; note; note = note->note) {
    if (!note->line)
      continue;
    fprintf(out, "%s{\"id\":%" PRIu32 ",", count ? "," : ",\"relatedLocations\":[", count);
    print_message(out, job, note);
    fputc(',', out);
    print_location(out, job, note);
    fputc('}', out);
    count++;
  }
  fputs(count ? "]" : "", out);
}

static void print_fix(FILE *out, const Job *job, const irk_diagnostic *diagnostic) {
  fputs(",\"fixes\":[{\"artifactChanges\":[{", out);
  print_artifact(out, file_of(job, diagnostic));
  fputs(",\"replacements\":[{", out);
  print_region(out, "deletedRegion", diagnostic);
  fputs(",\"insertedContent\":{\"text\":", out);
  print_json_string(out, diagnostic->replacement);
  fputs("}}]}]}]", out);
}

void sarif_add(const Job *job, const irk_diagnostic *diagnostic) {
  static const char *const levels[] = {
      [IRK_ERROR] = "error", [IRK_WARNING] = "warning", [IRK_REMARK] = "note"};
  Results *const own = &results[job->index];
  if (!own->stream)
    own->stream = open_memstream(&own->text, &own->size);
  FILE *const out = own->stream;
  if (!out)
    usage_error(job->command, "out of memory");
  fprintf(out, ",\n{\"ruleId\":\"%s\",\"level\":\"%s\",", diagnostic->rule, levels[diagnostic->severity]);
  print_message(out, job, diagnostic);
  fputs(",\"locations\":[{", out);
  print_location(out, job, diagnostic);
  fputs("}]", out);
  print_related_locations(out, job, diagnostic);
  if (diagnostic->replacement)
    print_fix(out, job, diagnostic);
  fputc('}', out);
}

static void print_tool(FILE *out, const Tool *tool) {
  fprintf(out, "\"tool\":{\"driver\":{\"name\":\"%s\",\"version\":\"%s\",\"rules\":[", tool->name,
          irk_version());
  const char *rule = NULL;
  for (uint32_t i = 0; (rule = irk_rule_name(i)); i++) {
    fprintf(out, "%s\n{\"id\":\"%s\",\"shortDescription\":{\"text\":", i ? "," : "", rule);
    print_json_string(out, irk_rule_explanation(rule));
    fputs("}}", out);
  }
  fputs("\n]}}", out);
}

void sarif_end(const Job *job, Status status) {
  FILE *const out = json_stream(job);
  fputs("{\"$schema\":\"https://json.schemastore.org/sarif-2.1.0.json\",\"version\":\"2.1.0\",\"runs\":[{\n",
        out);
  print_tool(out, job->command->tool);
  fprintf(
      out,
      ",\n\"invocations\":[{\"executionSuccessful\":%s}],\"columnKind\":\"unicodeCodePoints\",\"results\":[",
      status == STATUS_TROUBLE ? "false" : "true");
  size_t skipped = 1; // the first comma
  for (Results *each = results; each < results + job->command->inputs.count; each++) {
    if (!each->stream)
      continue;
    if (ferror(each->stream) || fclose(each->stream))
      usage_error(job->command, "out of memory");
    fwrite(each->text + skipped, 1, each->size - skipped, out);
    free(each->text);
    skipped = 0;
  }
  fputs("\n]}]}\n", out);
}
