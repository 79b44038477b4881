// `callbr`, by which inline asm jumps.
#include "verify/code.h"

// Before label constraints, each indirect destination is also an argument, as a blockaddress.
static void check_passed_destinations(CodeState *code, const Inst *call) {
  enum { PASSED = 1, LISTED = 2 };
  const Operands blocks = call_blocks(code->body, call);
  hash_map_clear(&code->seen);
  for (uint32_t i = 0; i < call->call.argument_count; i++) {
    const ValueId argument = call_arguments(code->body, call)[i];
    if (constant_kind(code->module, argument) == CONSTANT_BLOCK_ADDRESS &&
        constant_at(code->module, argument)->operands[0] == global_value(code->body->function))
      *hash_map_slot(code->arena, &code->seen, constant_at(code->module, argument)->operands[1]) = PASSED;
  }
  for (uint32_t i = 0; i < blocks.count; i++) {
    uint32_t *const marks = hash_map_slot(code->arena, &code->seen, blocks.items[i]);
    if (*marks & LISTED)
      refuse(code, RULE_CALLBR, EXCEPT(WITH_LABEL_CONSTRAINTS), "`callbr` lists %V twice", blocks.items[i]);
    else if (i && !(*marks & PASSED))
      refuse(code, RULE_CALLBR, EXCEPT(WITH_LABEL_CONSTRAINTS),
             "`callbr` must pass the `blockaddress` of %V as an argument", blocks.items[i]);
    *marks |= LISTED;
  }
}

// The one intrinsic that can jump: when it ends a lane, the lane goes to a block that does nothing more.
static void check_callbr_of_kill(CodeState *code, const Inst *call) {
  const Operands blocks = call_blocks(code->body, call);
  refuse(code, RULE_CALLBR, UNTIL(21), "`callbr` can only call inline asm");
  if (call_bundles(code->body, call).count)
    refuse(code, RULE_CALLBR, SINCE(22), "a `callbr` of an intrinsic cannot have operand bundles");
  if (blocks.count != 2) {
    refuse(code, RULE_CALLBR, SINCE(22),
           "a `callbr` of @llvm.amdgcn.kill needs one indirect destination, not %u", blocks.count - 1);
    return;
  }
  const Inst *const first =
      first_counted(code, inst_at(code, code->body->blocks.items[value_index(blocks.items[1])].first),
                    &(Releases){NO_RELEASE});
  if (first->opcode != OP_UNREACHABLE &&
      !(first->opcode == OP_CALL &&
        str_is(global_name(code->module, direct_callee(code, first)), "llvm.amdgcn.unreachable")))
    refuse(code, RULE_CALLBR, SINCE(22),
           "%V, where @llvm.amdgcn.kill jumps to, must start with `unreachable`", blocks.items[1]);
}

void check_callbr(CodeState *code, const Inst *call) {
  const ValueId callee = call_callee(code->body, call);
  if (constant_kind(code->module, callee) == CONSTANT_ASM) {
    if (constant_at(code->module, callee)->flags & ASM_UNWIND)
      refuse(code, RULE_CALLBR, ALL_RELEASES, "the inline asm of a `callbr` cannot be `unwind`");
    if (call->type != TY_VOID)
      note_old_limit(code, WITH_CALLBR_RESULTS, "a `callbr` with a result");
    check_asm_call(code, call);
    check_passed_destinations(code, call);
  } else if (str_is(global_name(code->module, direct_callee(code, call)), "llvm.amdgcn.kill")) {
    check_callbr_of_kill(code, call);
  } else {
    refuse(code, RULE_CALLBR, ALL_RELEASES, "`callbr` must call inline asm, not %V", callee);
  }
}
