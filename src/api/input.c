// Opening and closing inputs, and what the library says of itself.
#include "api/api.h"

#include "support/threads/processors.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct Opening {
  irk_input *input;
  const char *name;
  int fd; // or -1 for `memory`
  bool has_path;
  Str memory;
  int error;
} Opening;

const char *irk_version(void) { return IRKIT_VERSION; }
uint32_t irk_oldest_release(void) { return RELEASE_OLDEST; }
uint32_t irk_newest_release(void) { return RELEASE_NEWEST; }
uint32_t irk_processor_count(void) { return processor_count(); }

static void load_and_unwrap(void *context) {
  Opening *const opening = context;
  irk_input *const input = opening->input;
  input->name = arena_str(&input->arena, str_of(opening->name));
  input->printable_name = printable(&input->arena, input->name);
  input->has_path = opening->has_path;
  if (opening->fd < 0)
    file_copy(&input->file, opening->memory, input_size_limit, INPUT_PADDING);
  else
    opening->error = file_load(&input->file, opening->fd, input_size_limit, INPUT_PADDING);
  if (!opening->error)
    input_find_units(input);
}

static irk_status open_input(Opening *opening, irk_input **input) {
  *input = NULL;
  opening->input = calloc(1, sizeof(irk_input));
  if (!opening->input)
    return IRK_NO_MEMORY;
  const Outcome outcome = guard_run(load_and_unwrap, opening);
  if (outcome.kind == OUTCOME_DONE && !opening->error) {
    *input = opening->input;
    return IRK_OK;
  }
  irk_input_close(opening->input);
  errno = opening->error;
  return opening->error ? IRK_IO_ERROR : IRK_NO_MEMORY;
}

irk_status irk_input_open_fd(int fd, const char *name, irk_input **input) {
  *input = NULL;
  return fd < 0 ? IRK_MISUSE : open_input(&(Opening){.name = name, .fd = fd}, input);
}

irk_status irk_input_open_memory(const void *data, size_t size, const char *name, irk_input **input) {
  return open_input(&(Opening){.name = name, .fd = -1, .memory = {data, size}}, input);
}

irk_status irk_input_open_file(const char *path, irk_input **input) {
  *input = NULL;
  const int fd = open(path, O_RDONLY | O_CLOEXEC);
  if (fd < 0)
    return IRK_IO_ERROR;
  const irk_status status = open_input(&(Opening){.name = path, .fd = fd, .has_path = true}, input);
  const int error = errno;
  close(fd);
  errno = error;
  return status;
}

void irk_input_close(irk_input *input) {
  if (!input)
    return;
  input_free(input);
  free(input);
}

const char *irk_input_name(const irk_input *input) { return input->printable_name; }
irk_string irk_input_bytes(const irk_input *input) { return public_string(input->file.bytes); }
uint32_t irk_input_module_count(const irk_input *input) { return input->units.count; }

bool irk_input_holds_ir(const irk_input *input, uint32_t index) {
  return index < input->units.count && !input->units.items[index].payload.problem;
}

irk_string irk_input_member(const irk_input *input, uint32_t index) {
  return public_string(index < input->units.count ? input->units.items[index].payload.member : STR(""));
}
