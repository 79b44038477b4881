// ir-as: verifies IR and writes it as bitcode.
#include "job.h"

static void set_options(const Command *command, irk_options *options) {
  options->target_release = command->release;
  options->flags |= IRK_ACCEPT_EMPTY_INPUT | IRK_DROP_BAD_DEBUG_INFO;
  options->flags |= command->disable_verify ? IRK_KEEP_ALL_DEBUG_INFO : 0U;
}

static Status assemble(Job *job, irk_module *module, irk_status status) {
  if (!job->command->disable_verify)
    status = irk_module_verify(module);
  if (status == IRK_OK && job->command->dump)
    irk_module_write(module, IRK_TEXT, 0, print_piece, job->err);
  const uint32_t flags = job->command->module_hash ? IRK_WRITE_MODULE_HASH : 0;
  return is_repacked(job) ? repack_module(job, module, status, flags)
                          : write_module(job, module, status, IRK_BITCODE, flags);
}

int main(int argc, char **argv) {
  static const Tool tool = {.id = IR_AS,
                            .name = "ir-as",
                            .purpose = "Verifies LLVM IR and writes it as bitcode: x.ll gives x.bc.",
                            .set_options = set_options,
                            .handle_module = assemble,
                            .finish_input = repack_input};
  return tool_main(&tool, argc, argv);
}
