#include "driver/input.h"

#include "bitcode/reader.h"
#include "bytecode/bytecode.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct MemberFile {
  struct MemberFile *next;
  Str path;
  FileContents contents;
} MemberFile;

static bool is_binary_ir(Str bytes) {
  return str_starts_with(bytes, BITCODE_MAGIC) || bytecode_recognise(bytes);
}

static void add_units(irk_input *input, const Payload *payload) {
  Unit unit = {.payload = *payload, .format = FORMAT_TEXT};
  if (!payload->is_text)
    unit.format = bytecode_recognise(payload->bytes) ? FORMAT_BYTECODE : FORMAT_BITCODE;
  const bool may_be_several =
      unit.format == FORMAT_BITCODE && !payload->problem && payload->bytes.size <= INPUT_LIMIT;
  const uint32_t count = may_be_several ? bitcode_count_modules(payload->bytes) : 1;
  for (; unit.index < count; unit.index++)
    ARRAY_PUSH(&input->arena, &input->units, unit);
}

size_t input_size_limit(Str start) { return container_recognise(start) ? SIZE_MAX / 2 : INPUT_LIMIT; }

static void close_file(void *fd) { close(*(int *)fd); }

// Only a regular file, since a pipe or device might never end.
static int load_regular_file(FileContents *file, const char *path) {
  int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (fd < 0)
    return errno;
  Cleanup closing;
  cleanup_push(&closing, close_file, &fd);
  struct stat status;
  const int error = !fstat(fd, &status) && S_ISREG(status.st_mode)
                        ? file_load(file, fd, input_size_limit, INPUT_PADDING)
                        : EINVAL;
  cleanup_pop(&closing);
  return file->too_large ? EFBIG : error;
}

static const char *member_path(irk_input *input, Str path) {
  Str directory = str_starts_with(path, STR("/")) ? STR("") : input->name;
  while (directory.size && !str_ends_with(directory, STR("/")))
    directory.size--;
  Buffer whole = {.arena = &input->arena};
  put_str(&whole, directory);
  put_str(&whole, path);
  return buffer_text(&whole);
}

// The members of an inner archive follow each other, and each names that archive.
static int load_member(void *context, Str path, Str *bytes) {
  irk_input *const input = context;
  if (!input->member_files || !str_equal(input->member_files->path, path)) {
    MemberFile *const file = ARENA_NEW(&input->arena, MemberFile, 1);
    file->next = input->member_files;
    input->member_files = file;
    const int error = load_regular_file(&file->contents, member_path(input, path));
    if (error)
      return error;
    file->path = path;
  }
  *bytes = input->member_files->contents.bytes;
  return 0;
}

static uint32_t *label_count(Arena *arena, HashMap *counts, const Unit *unit) {
  return hash_map_slot(arena, counts, hash_bytes(unit->payload.label.data, unit->payload.label.size));
}

// Modules that share a label get their numbers in the file, which those of their outputs are too.
static void tell_labels_apart(irk_input *input) {
  HashMap counts = {0};
  for (uint32_t i = 0; i < input->units.count; i++)
    *label_count(&input->arena, &counts, &input->units.items[i]) += !input->units.items[i].payload.problem;
  for (uint32_t i = 0; i < input->units.count; i++) {
    Unit *const unit = &input->units.items[i];
    if (unit->payload.problem || *label_count(&input->arena, &counts, unit) < 2)
      continue;
    Buffer label = {.arena = &input->arena};
    put_str(&label, unit->payload.label);
    put_text(&label, label.size ? " #" : "#");
    put_unsigned(&label, i);
    unit->payload.label = buffer_str(&label);
  }
}

void input_find_units(irk_input *input) {
  if (input->file.too_large) {
    add_units(input, &(Payload){.bytes = STR(""), .is_text = true, .container = ""});
    return;
  }
  const Unwrapping how = {is_binary_ir, input->has_path ? load_member : NULL, input};
  const PayloadArray payloads = container_unwrap(&input->arena, input->file.bytes, &how);
  for (uint32_t i = 0; i < payloads.count; i++)
    add_units(input, &payloads.items[i]);
  if (input->units.count > 1)
    tell_labels_apart(input);
}

void input_free(irk_input *input) {
  for (MemberFile *file = input->member_files; file; file = file->next)
    file_free(&file->contents);
  file_free(&input->file);
  arena_free(&input->arena);
}
