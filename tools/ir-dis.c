// ir-dis: prints IR as text, without verifying it.
#include "job.h"

static void set_options(const Command *command, irk_options *options) {
  options->target_release = command->release;
}

static Status disassemble(Job *job, irk_module *module) {
  const Command *const command = job->command;
  return write_module(job, module, IRK_OK, IRK_TEXT, command->show_annotations ? IRK_WRITE_ANNOTATIONS : 0);
}

int main(int argc, char **argv) {
  static const Tool tool = {.id = IR_DIS,
                            .name = "ir-dis",
                            .purpose = "Prints LLVM IR as text, valid or not: x.bc gives x.ll.",
                            .set_options = set_options,
                            .handle_module = disassemble};
  return tool_main(&tool, argc, argv);
}
