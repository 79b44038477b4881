// ir-verify: says whether IR is valid, and if not, why.
#include "job.h"

static bool prints_text(const Command *command) { return command->as_text && !command->disable_output; }

static void set_options(const Command *command, irk_options *options) {
  options->verdict_release = command->release;
  if (prints_text(command))
    options->target_release = command->release;
  else
    options->flags |= IRK_FORGET_VERIFIED_BODIES;
}

static Status verify(Job *job, irk_module *module, irk_status opened) {
  (void)opened; // verifying goes on after errors, and its status covers them
  const irk_status status = irk_module_verify(module);
  return prints_text(job->command) ? write_module(job, module, status, IRK_TEXT, 0)
                                   : report_module(job, module, status);
}

static Status pass_on(Job *job, Status status) {
  if (status != STATUS_OK || !job->command->output || job->command->as_text)
    return status;
  return write_bytes(job, job->command->output, irk_input_bytes(job->input));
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
