// ir-link: links all modules of all inputs into one.
#include "job.h"

#include <stdlib.h>

typedef struct Sources {
  irk_link_source *items;
  size_t count;
  uint32_t flags; // for the next
} Sources;

static void set_options(const Command *command, irk_options *options) {
  options->target_release = command->release;
  options->flags |= IRK_ACCEPT_EMPTY_INPUT | IRK_DROP_BAD_DEBUG_INFO;
}

// All further modules of the same argument form a library with it.
static void add_source(const Job *job, Sources *sources, const irk_input *input, uint32_t index) {
  const bool is_full = !(sources->count & (sources->count + 1)); // the capacity is a power of two less one
  if (is_full) {
    irk_link_source *const items = realloc(sources->items, (2 * sources->count + 1) * sizeof *items);
    if (!items)
      usage_error(job->command, "out of memory");
    sources->items = items;
  }
  sources->items[sources->count++] = (irk_link_source){input, index, sources->flags};
  sources->flags |= IRK_LINK_SAME_LIBRARY;
}

// What a listed file lists in turn is not followed, and draws an error when it is linked.
static Status add_listed_file(Job job, Sources *sources, const char *path) {
  irk_input *input = NULL;
  job.path = strcmp(path, "-") != 0 ? path : "./-";
  if (open_input(&job, &input) != STATUS_OK)
    return STATUS_TROUBLE;
  for (uint32_t i = 0; i < irk_input_module_count(input); i++)
    add_source(&job, sources, input, i);
  return STATUS_OK;
}

// The system's linker may have put NULs between the lists of its objects.
static Status add_listed_files(const Job *job, Sources *sources, irk_string list) {
  Status status = STATUS_OK;
  for (size_t start = 0, end = 0; start < list.size; start = ++end) {
    while (end < list.size && list.data[end] && list.data[end] != '\n')
      end++;
    char *const path = strndup(list.data + start, end - start);
    if (!path)
      usage_error(job->command, "out of memory");
    if (*path)
      status = worse(status, add_listed_file(*job, sources, path));
    free(path);
  }
  return status;
}

// Such as a library that is only kept for the sake of old command lines.
static bool is_empty_archive(irk_string bytes) {
  static const char magic[] = "!<arch>\n";
  return bytes.size == strlen(magic) && !memcmp(bytes.data, magic, bytes.size);
}

static Status add_input(Job *job, Sources *sources) {
  irk_input *input = NULL;
  if (open_input(job, &input) != STATUS_OK)
    return STATUS_TROUBLE;
  const bool is_empty = is_empty_archive(irk_input_bytes(input));
  bool is_source = false;
  Status status = STATUS_OK;
  const size_t earlier = sources->count;
  for (uint32_t i = 0; !is_empty && i < irk_input_module_count(input); i++) {
    const irk_string list = irk_input_listed_files(input, i);
    if (irk_input_member(input, i).size && !is_wanted(job, input, i))
      continue;
    if (list.size)
      status = worse(status, add_listed_files(job, sources, list));
    else
      add_source(job, sources, input, i);
    is_source |= !list.size;
  }
  if (!is_source)
    irk_input_close(input);
  if (status == STATUS_OK && !is_empty && sources->count == earlier)
    status = report_trouble(job, "link", job->path,
                            job->command->member ? "no member of that name holds IR"
                                                 : "its list of files is empty");
  return status;
}

// As in llvm-link, the first file of each list is taken whole.
static Status add_inputs(Job *job, Sources *sources, Words paths, uint32_t flags) {
  const Command *const command = job->command;
  flags |= (command->keep_first ? IRK_LINK_KEEP_FIRST : 0U);
  Status status = STATUS_OK;
  for (size_t i = 0; i < paths.count; i++) {
    job->path = paths.items[i];
    sources->flags = flags;
    status = worse(status, add_input(job, sources));
    flags |= (command->only_needed ? IRK_LINK_ONLY_NEEDED : 0U) |
             (command->internalize ? IRK_LINK_INTERNALIZE : 0U);
  }
  return status;
}

int main(int argc, char **argv) {
  static const Tool tool = {
      .id = IR_LINK,
      .name = "ir-link",
      .purpose = "Links LLVM IR of any releases into one module, and writes it to standard output.",
      .set_options = set_options};
  // The end of the process frees these faster than we could.
  static Command command;
  static Sources sources;
  static irk_module *module;

  Job job = tool_begin(&command, &tool, argc, argv);
  job.module_count = 1;
  if (command.suppress_warnings)
    parse_warning_option(&command, "Wno-link-mismatch");
  if (command.ignore_non_bitcode || command.member)
    parse_warning_option(&command, "Wno-link-native");
  Status status = add_inputs(&job, &sources, command.inputs, 0);
  status = worse(status, add_inputs(&job, &sources, command.overrides, IRK_LINK_OVERRIDE));
  if (status == STATUS_OK && !sources.count)
    status = report_trouble(&job, "link", job.path, "the archive is empty, and there is nothing else");
  if (status != STATUS_OK)
    return tool_end(&job, status);
  job.path = command.output;
  const irk_options options = options_for(&job);
  const irk_status linked = irk_link(sources.items, sources.count, tool.name, &options, &module);
  if (linked == IRK_OK && command.dump)
    irk_module_write(module, IRK_TEXT, 0, print_piece, job.err);
  status = write_module(&job, module, linked, command.as_text ? IRK_TEXT : IRK_BITCODE, 0);
  return tool_end(&job, status);
}
