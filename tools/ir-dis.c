// ir-dis: prints IR as text without verifying it, or says what is in it.
#include "listing.h"

#include <ctype.h>
#include <stdlib.h>

static void set_options(const Command *command, irk_options *options) {
  options->target_release = command->list || command->info || command->dump_stream ? 0 : command->release;
}

// What --list, --info and --dump have said for `-o FILE`, which has only one input.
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

static Status save_listing(Job *job) {
  if (ferror(listing.stream) || fflush(listing.stream))
    usage_error(job->command, "out of memory");
  return write_bytes(job, job->command->output, (irk_string){listing.text, listing.size});
}

static Status list_symbols(Job *job, irk_module *module, irk_status opened) {
  const Status status = report_module(job, module, opened);
  if (status == STATUS_OK)
    print_symbols(listing_stream(job), job, module);
  return status;
}

static Status describe(Job *job, irk_module *module) {
  const irk_description *description = NULL;
  const Status status = report_module(job, module, irk_module_describe_partly(module, &description));
  if (description)
    print_description(listing_stream(job), job, irk_module_name(module), description);
  return status;
}

static Status dump(Job *job, irk_module *module) {
  FILE *const out = listing_stream(job);
  if (needs_heading(job))
    fprintf(out, "%s:\n", irk_module_name(module));
  const irk_status status = irk_module_dump(module, print_piece, out);
  fflush(out);
  if (status == IRK_MISUSE)
    return report_trouble(job, "dump", irk_module_name(module), "only bitcode has blocks and records");
  return status == IRK_IO_ERROR ? STATUS_TROUBLE : report_module(job, module, status);
}

// Undoes the `\01` of --list, in place.
static void unescape(char *name) {
  char *end = name;
  for (; *name; name++) {
    const bool is_escape =
        name[0] == '\\' && isxdigit((unsigned char)name[1]) && isxdigit((unsigned char)name[2]);
    *end++ = (char)(is_escape ? strtol((char[]){name[1], name[2], '\0'}, NULL, 16) : *name);
    name += is_escape ? 2 : 0;
  }
  *end = '\0';
}

static bool defines(const irk_module *module, const char *name) {
  const irk_value global = irk_global_named(module, name);
  return irk_kind(module, global) == IRK_FUNCTION && irk_is_definition(module, global) &&
         irk_name(module, global).size == strlen(name);
}

// The names that this module is to be asked for. Where there are others, it need have none of them.
static Words choose_functions(Job *job, const irk_module *module) {
  const Words wanted = job->command->functions;
  Words names = {0};
  for (size_t i = 0; i < wanted.count; i++) {
    char *const name = strdup(wanted.items[i]);
    if (!name || (!job->found_functions && !(job->found_functions = calloc(wanted.count, sizeof(bool)))))
      usage_error(job->command, "out of memory");
    if (!defines(module, name))
      unescape(name);
    if (job->module_count == 1 || defines(module, name)) {
      job->found_functions[i] = true;
      words_add(job->command, &names, name);
    } else {
      free(name);
    }
  }
  return names;
}

static Status print_module(Job *job, irk_module *module, irk_status status) {
  const uint32_t flags = (job->command->show_annotations ? IRK_WRITE_ANNOTATIONS : 0U) |
                         (job->command->only_metadata ? IRK_WRITE_NO_BODIES : 0U) |
                         (job->command->stable ? IRK_WRITE_STABLE : 0U);
  const Status written = write_module(job, module, status, IRK_TEXT, flags);
  // A file must be whole or not be there.
  if (written == STATUS_INVALID && goes_to_standard_output(job) && !job->command->disable_output)
    irk_module_write_partly(module, print_piece, job->out);
  return written;
}

static Status print_functions(Job *job, irk_module *module, irk_status opened) {
  const Words names = choose_functions(job, module);
  if (!names.count)
    return opened == IRK_OK ? STATUS_OK : report_module(job, module, opened);
  const irk_status status = irk_module_keep_functions(module, names.items, names.count);
  for (size_t i = 0; i < names.count; i++)
    free((void *)names.items[i]);
  free((void *)names.items);
  return print_module(job, module, status);
}

static Status disassemble(Job *job, irk_module *module, irk_status status) {
  const Command *const command = job->command;
  if (command->dump_stream)
    return dump(job, module);
  if (command->info)
    return describe(job, module);
  if (command->list)
    return list_symbols(job, module, status);
  return command->functions.count ? print_functions(job, module, status) : print_module(job, module, status);
}

static void report_missing_function(Job *job, const char *name) {
  enum { LONGEST_NAME = 200 };
  char message[BUFSIZ];
  char *end = stpcpy(message, "no module of this file defines a function `");
  for (size_t i = 0; name[i] && i < LONGEST_NAME; i++)
    end += sprintf(end, name[i] >= ' ' && name[i] <= '~' ? "%c" : "\\%02X", (unsigned char)name[i]);
  stpcpy(end, "`");
  report_diagnostic(job, &(irk_diagnostic){.rule = "no-such-function",
                                           .message = message,
                                           .file = irk_input_name(job->input),
                                           .offset = -1,
                                           .function = "",
                                           .block = "",
                                           .excerpt = ""});
}

static Status finish_input(Job *job, Status status) {
  const Command *const command = job->command;
  for (size_t i = 0; job->found_functions && i < command->functions.count; i++) {
    if (!job->found_functions[i]) {
      report_missing_function(job, command->functions.items[i]);
      status = worse(status, STATUS_INVALID);
    }
  }
  free(job->found_functions);
  // A dump is wanted most of all for a damaged file.
  const bool is_worth_saving = status == STATUS_OK || (status == STATUS_INVALID && command->dump_stream);
  return listing.stream && is_worth_saving && !command->disable_output ? worse(status, save_listing(job))
                                                                       : status;
}

int main(int argc, char **argv) {
  static const Tool tool = {.id = IR_DIS,
                            .name = "ir-dis",
                            .purpose = "Prints LLVM IR as text, valid or not: x.bc gives x.ll.",
                            .set_options = set_options,
                            .handle_module = disassemble,
                            .finish_input = finish_input};
  return tool_main(&tool, argc, argv);
}
