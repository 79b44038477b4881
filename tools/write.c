// Writing a module, and saying what went wrong.
#include "harmless.h"
#include "output.h"

#include <errno.h>
#include <unistd.h>

const char *objection_to_binary(const Job *job, const char *path) {
  const bool garbles = !job->command->force && is_standard_stream(path) && isatty(STDOUT_FILENO);
  return garbles ? "bitcode would garble the terminal; use -o FILE, or -f to insist" : NULL;
}

// A reader that has seen enough, such as `head`, needs no message.
Status finish_output(Job *job, Output *output, const char *path, bool keep) {
  const int error = output_close(output, keep);
  job->has_written |= keep;
  if (!error || error == EPIPE)
    return error ? STATUS_TROUBLE : STATUS_OK;
  char reason[BUFSIZ];
  snprintf(reason, sizeof reason, "%s%s", output->blames_directory ? "its directory takes no new file: " : "",
           strerror(error));
  return report_trouble(job, "write", path, reason);
}

bool print_piece(void *stream, const void *data, size_t size) {
  return fwrite(data, 1, size, stream) == size;
}

// It is no warning, and stays out of a stream of JSON.
static void mention_repacking(const Job *job) {
  const Command *const command = job->command;
  if (command->tool->id != IR_AS || !has_numbered_outputs(job) || job->module_number || command->quiet ||
      command->format != FORMAT_TEXT)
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
  char reason[LONGEST_PATH];
  const char *objection = name_output(job, format, path, reason);
  if (!objection && format == IRK_BITCODE)
    objection = objection_to_binary(job, path);
  if (objection)
    return report_trouble(job, "write", path, objection);
  mention_repacking(job);
  Output output;
  output_open(&output, job, path);
  flags |= format == IRK_BITCODE ? IRK_WRITE_LAST_USE : 0U;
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
