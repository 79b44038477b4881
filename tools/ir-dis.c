// ir-dis: prints IR as text without verifying it, or says what is in it.
#include "job.h"

#include <inttypes.h>

static void set_options(const Command *command, irk_options *options) {
  options->target_release = command->list || command->info ? 0 : command->release;
}

// What --list and --info have said for `-o FILE`, which has only one input.
static struct {
  FILE *stream;
  char *text;
  size_t size;
} listing;

static FILE *listing_stream(const Job *job) {
  if (!job->command->output || is_standard_stream(job->command->output))
    return job->out;
  if (!listing.stream)
    listing.stream = open_memstream(&listing.text, &listing.size);
  if (!listing.stream)
    usage_error(job->command, "out of memory");
  return listing.stream;
}

static Status save_listing(Job *job, Status status) {
  if (status != STATUS_OK || !listing.stream)
    return status;
  if (ferror(listing.stream) || fflush(listing.stream))
    usage_error(job->command, "out of memory");
  return write_bytes(job, job->command->output, (irk_string){listing.text, listing.size});
}

enum { LONGEST_COLUMN = 32, COLUMNS = 3 };

// Lines on their way to a stream. A call of stdio for each column would take a sixth of the time of --list.
typedef struct Lines {
  FILE *out;
  const char *words[COLUMNS]; // of the last line, which are likely to be those of the next
  char columns[COLUMNS * LONGEST_COLUMN];
  size_t columns_size;
  size_t size;
  char text[16 << 10];
} Lines;

static void flush_lines(Lines *lines) {
  fwrite(lines->text, 1, lines->size, lines->out);
  lines->size = 0;
}

static char *make_room(Lines *lines, size_t size) {
  if (size > sizeof lines->text - lines->size)
    flush_lines(lines);
  return lines->text + lines->size;
}

// As in a quoted name of the IR, so that each symbol stays on its line.
static void add_name(Lines *lines, irk_string name) {
  enum { STEP = 256, ESCAPE_SIZE = sizeof "\\FF" };
  for (size_t done = 0; done < name.size;) {
    char *end = make_room(lines, STEP * ESCAPE_SIZE);
    for (const size_t stop = name.size - done < STEP ? name.size : done + STEP; done < stop; done++) {
      const unsigned char byte = (unsigned char)name.data[done];
      if (byte < ' ' || byte > '~' || byte == '\\')
        end += snprintf(end, ESCAPE_SIZE, "\\%02X", byte);
      else
        *end++ = (char)byte;
    }
    lines->size = (size_t)(end - lines->text);
  }
  *make_room(lines, 1) = '\n';
  lines->size++;
}

static void lay_out_columns(Lines *lines) {
  static const size_t widths[COLUMNS] = {sizeof "declare", sizeof "function", sizeof "external"};
  memset(lines->columns, ' ', sizeof lines->columns);
  lines->columns_size = 0;
  for (size_t i = 0; i < COLUMNS; i++) {
    const size_t length = strnlen(lines->words[i], LONGEST_COLUMN - 1);
    memcpy(lines->columns + lines->columns_size, lines->words[i], length);
    lines->columns_size += length < widths[i] ? widths[i] : length + 1;
  }
}

static void add_symbol(Lines *lines, irk_module *module, irk_value global) {
  static const char *const kinds[] = {
      [IRK_FUNCTION] = "function", [IRK_VARIABLE] = "variable", [IRK_ALIAS] = "alias", [IRK_IFUNC] = "ifunc"};
  const char *const use = irk_is_definition(module, global) ? "define" : "declare";
  const char *const kind = kinds[irk_kind(module, global)];
  const char *const linkage = irk_linkage(module, global);
  if (use != lines->words[0] || kind != lines->words[1] || linkage != lines->words[2]) {
    memcpy(lines->words, (const char *[COLUMNS]){use, kind, linkage}, sizeof lines->words);
    lay_out_columns(lines);
  }
  memcpy(make_room(lines, sizeof lines->columns), lines->columns, sizeof lines->columns);
  lines->size += lines->columns_size;
  const irk_string name = irk_name(module, global);
  add_name(lines, name.size ? name : (irk_string){"(unnamed)", strlen("(unnamed)")});
}

static Status list_symbols(Job *job, irk_module *module, irk_status opened) {
  const Status status = report_module(job, module, opened);
  if (status != STATUS_OK)
    return status;
  FILE *const out = listing_stream(job);
  if (job->module_count > 1 || job->command->inputs.count > 1 || job->member.size)
    fprintf(out, "%s:\n", irk_module_name(module));
  Lines lines = {.out = out};
  for (uint32_t i = 0; i < irk_global_count(module); i++)
    add_symbol(&lines, module, irk_global(module, i));
  flush_lines(&lines);
  return STATUS_OK;
}

static void print_fact(FILE *out, const char *label, const char *text) {
  if (*text)
    fprintf(out, "  %-13s%s\n", label, text);
}

static void print_description(FILE *out, const irk_description *about) {
  static const char *const formats[] = {
      [IRK_TEXT] = "text", [IRK_BITCODE] = "bitcode", [IRK_BYTECODE] = "bytecode"};
  print_fact(out, "container:", about->container);
  print_fact(out, "format:", formats[about->format]);
  print_fact(out, "producer:", about->producer);
  print_fact(out, "target:", about->triple);
  print_fact(out, "data layout:", about->data_layout);
  fprintf(out, "  release:     LLVM %u, %s pointers\n", about->release,
          about->opaque_pointers ? "opaque" : "typed");
  fprintf(out, "  needs:       LLVM %u%s%s\n", about->oldest_release,
          *about->deciding_construct ? ", for " : "", about->deciding_construct);
  fprintf(out, "  functions:   %" PRIu64 " defined, %" PRIu64 " declared\n", about->definitions,
          about->declarations);
  fprintf(out, "  variables:   %" PRIu64 "\n", about->variables);
  fprintf(out, "  aliases:     %" PRIu64 "\n", about->aliases);
  fprintf(out, "  code:        %" PRIu64 " instructions in %" PRIu64 " blocks\n", about->instructions,
          about->blocks);
}

static Status describe(Job *job, irk_module *module) {
  const irk_description *description = NULL;
  const Status status = report_module(job, module, irk_module_describe(module, &description));
  if (description) {
    fprintf(listing_stream(job), "%s:\n", irk_module_name(module));
    print_description(listing_stream(job), description);
  }
  return status;
}

static Status disassemble(Job *job, irk_module *module, irk_status status) {
  const Command *const command = job->command;
  if (command->info)
    return describe(job, module);
  if (command->list)
    return list_symbols(job, module, status);
  if (command->functions.count)
    status = irk_module_keep_functions(module, command->functions.items, command->functions.count);
  const uint32_t flags = (command->show_annotations ? IRK_WRITE_ANNOTATIONS : 0U) |
                         (command->only_metadata ? IRK_WRITE_NO_BODIES : 0U);
  return write_module(job, module, status, IRK_TEXT, flags);
}

int main(int argc, char **argv) {
  static const Tool tool = {.id = IR_DIS,
                            .name = "ir-dis",
                            .purpose = "Prints LLVM IR as text, valid or not: x.bc gives x.ll.",
                            .set_options = set_options,
                            .handle_module = disassemble,
                            .finish_input = save_listing};
  return tool_main(&tool, argc, argv);
}
