// --repack: the bitcode for each module is kept in memory, and at the end written into the shape of the
// input.
#include "output.h"

#include <errno.h>
#include <stdlib.h>

// LLVM reads several modules from a stream only as one file, so a bitcode file of several stays one there.
bool is_repacked(const Job *job) {
  const irk_string bytes = irk_input_bytes(job->input);
  const bool is_bitcode =
      bytes.size >= 4 && (!memcmp(bytes.data, "BC\xC0\xDE", 4) || !memcmp(bytes.data, "\xDE\xC0\x17\x0B", 4));
  return job->command->repack || (job->module_count > 1 && is_bitcode && !has_numbered_outputs(job));
}

Status repack_module(Job *job, irk_module *module, irk_status status, uint32_t flags) {
  const Status reported = report_module(job, module, status == IRK_OK ? irk_module_convert(module) : status);
  if (reported != STATUS_OK)
    return reported;
  if (!job->repacked)
    job->repacked = calloc(irk_input_module_count(job->input), sizeof(irk_string));
  char *bytes = NULL;
  size_t size = 0;
  FILE *const stream = job->repacked ? open_memstream(&bytes, &size) : NULL;
  if (!stream)
    return report_module(job, module, IRK_NO_MEMORY);
  status = irk_module_write(module, IRK_BITCODE, flags, print_piece, stream);
  if (fclose(stream) || status == IRK_IO_ERROR)
    status = IRK_NO_MEMORY;
  job->repacked[job->module_index] = (irk_string){bytes, size};
  return status == IRK_OK ? STATUS_OK : report_module(job, module, status);
}

static Status write_repacked(Job *job) {
  const char *const path = job->command->output ? job->command->output : "-";
  const char *problem = objection_to_binary(job, path);
  if (problem)
    return report_trouble(job, "write", path, problem);
  Output output;
  output_open(&output, job, path);
  const irk_status status =
      output.error ? IRK_IO_ERROR
                   : irk_input_repack(job->input, job->repacked, output_write, &output, &problem);
  const Status stored = finish_output(job, &output, path, status == IRK_OK);
  if (status == IRK_OK || status == IRK_IO_ERROR)
    return stored;
  report_trouble(job, "repack", job->path, status == IRK_INVALID ? problem : strerror(ENOMEM));
  return status == IRK_INVALID ? STATUS_INVALID : STATUS_TROUBLE;
}

Status repack_input(Job *job, Status status) {
  if (!job->repacked)
    return status;
  if (status == STATUS_OK && !job->command->disable_output)
    status = write_repacked(job);
  for (uint32_t i = 0; i < irk_input_module_count(job->input); i++)
    free((void *)job->repacked[i].data);
  free(job->repacked);
  return status;
}
