// ir-verify: says whether IR is valid, and if not, why.
#include "job.h"

static void set_options(const Command *command, irk_options *options) {
  options->verdict_release = command->release;
  options->flags |= IRK_FORGET_VERIFIED_BODIES;
}

static Status verify(Job *job, irk_module *module, irk_status opened) {
  (void)opened; // verifying goes on after errors, and its status covers them
  return report_module(job, module, irk_module_verify(module));
}

static Status pass_on(Job *job, Status status) {
  const char *const path = job->command->output;
  return status == STATUS_OK && path ? write_bytes(job, path, irk_input_bytes(job->input)) : status;
}

int main(int argc, char **argv) {
  static const Tool tool = {.id = IR_VERIFY,
                            .name = "ir-verify",
                            .purpose = "Checks LLVM IR, and prints nothing if it is valid.",
                            .set_options = set_options,
                            .handle_module = verify,
                            .finish_input = pass_on};
  return tool_main(&tool, argc, argv);
}
