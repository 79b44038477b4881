// Where a module goes, and writing it there.
#include "harmless.h"
#include "output.h"

#include <errno.h>
#include <unistd.h>

static bool is_device_or_pipe(const char *path) {
  struct stat file;
  return is_standard_stream(path) || (!stat(path, &file) && !S_ISREG(file.st_mode));
}

static bool is_an_input(const Job *job, const char *path) {
  struct stat file;
  if (stat(path, &file))
    return false;
  for (size_t i = 0; i < job->command->inputs.count; i++) {
    if (job->input_files[i].st_dev == file.st_dev && job->input_files[i].st_ino == file.st_ino)
      return true;
  }
  return false;
}

// Standard input under any name, or a shell's `<(...)`. No output can be named after such an input.
static bool is_nameless(const char *path) {
  return is_standard_stream(path) || !strcmp(path, "/dev/stdin") || names_descriptor(path);
}

const char *objection_to_binary(const Job *job, const char *path) {
  const bool garbles = !job->command->force && is_standard_stream(path) && isatty(STDOUT_FILENO);
  return garbles ? "bitcode would garble the terminal; use -o FILE, or -f to insist" : NULL;
}

// As LLVM names them: x.ll gives x.bc, or for several modules x.0.bc, x.1.bc; `-o y` gives y.0, y.1.
// Returns why the name cannot be used, or null.
static const char *name_output(const Job *job, irk_format format, char *path) {
  const char *given = job->command->output;
  if (!given && (is_nameless(job->path) || (format == IRK_TEXT && job->command->functions.count)))
    given = "-";
  char number[sizeof ".4294967295"] = "";
  if (job->module_count > 1 && !(given && is_device_or_pipe(given)))
    snprintf(number, sizeof number, ".%u", job->module_number);
  const char *const stem = given ? given : job->path;
  const char *const dropped = format == IRK_TEXT ? ".bc" : ".ll";
  const char *const added = format == IRK_TEXT ? ".ll" : ".bc";
  size_t length = strlen(stem);
  if (!given && length >= strlen(dropped) && !strcmp(stem + length - strlen(dropped), dropped))
    length -= strlen(dropped);
  if (snprintf(path, LONGEST_PATH, "%.*s%s%s", (int)length, stem, number, given ? "" : added) >= LONGEST_PATH)
    return strerror(ENAMETOOLONG);
  if ((!given || *number) && is_an_input(job, path))
    return "it is an input; name the output with -o";
  return format == IRK_BITCODE ? objection_to_binary(job, path) : NULL;
}

// A reader that has seen enough, such as `head`, needs no message.
Status finish_output(Job *job, Output *output, const char *path, bool keep) {
  const int error = output_close(output, keep);
  if (!error)
    return STATUS_OK;
  return error == EPIPE ? STATUS_TROUBLE : report_trouble(job, "write", path, strerror(error));
}

bool print_piece(void *stream, const void *data, size_t size) {
  return fwrite(data, 1, size, stream) == size;
}

// It is no warning, and stays out of a stream of JSON.
static void mention_repacking(const Job *job, const char *path) {
  const Command *const command = job->command;
  if (command->tool->id != IR_AS || job->module_count < 2 || job->module_number || is_device_or_pipe(path) ||
      command->quiet || command->json)
    return;
  fputs("ir-as: note: each module of '", job->err);
  print_harmlessly(job->err, job->path);
  fputs("' goes into a numbered file; --repack writes one file of the input's shape\n", job->err);
}

Status write_module(Job *job, irk_module *module, irk_status status, irk_format format, uint32_t flags) {
  const Status reported = report_module(job, module, status == IRK_OK ? irk_module_convert(module) : status);
  if (reported != STATUS_OK || job->command->disable_output)
    return reported;
  char path[LONGEST_PATH];
  const char *const objection = name_output(job, format, path);
  if (objection)
    return report_trouble(job, "write", path, objection);
  mention_repacking(job, path);
  Output output;
  output_open(&output, job, path);
  status = output.error ? IRK_IO_ERROR : irk_module_write(module, format, flags, output_write, &output);
  const Status stored = finish_output(job, &output, path, status == IRK_OK);
  return status == IRK_OK || status == IRK_IO_ERROR ? stored : report_module(job, module, status);
}

Status write_bytes(Job *job, const char *path, irk_string bytes) {
  const char *const objection = looks_binary(bytes) ? objection_to_binary(job, path) : NULL;
  if (objection)
    return report_trouble(job, "write", path, objection);
  Output output;
  output_open(&output, job, path);
  return finish_output(job, &output, path, output_write(&output, bytes.data, bytes.size));
}
