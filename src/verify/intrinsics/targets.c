// The rules of the intrinsics that belong to one target.
#include "support/pattern.h"
#include "verify/intrinsics/intrinsics.h"

static void check_multiple(const IntrinsicCall *call) {
  uint64_t value;
  if (unsigned_argument(call, call->rule->operand, &value) && value % (uint64_t)call->rule->first)
    refuse_call(call, RULE_INTRINSIC_VALUE, "needs a multiple of %D, not %U", call->rule->first, value);
}

// AMDGPU.

// The caller's convention fits the pattern in `text`.
static void check_caller_convention(const IntrinsicCall *call) {
  if (!pattern_is(call->rule->text, str_of(keyword_text(GROUP_CONVENTION, caller_of(call)->convention))))
    refuse_call(call, RULE_INTRINSIC_CONTEXT,
                "can only be called by a function whose convention is one of %s", call->rule->text);
}

// `first` says whether the call must mark the argument `inreg`, or must not.
static void check_inreg(const IntrinsicCall *call) {
  const CallRule *const rule = call->rule;
  if (attr_set_has(argument_attrs(call, (uint32_t)rule->operand), ATTR_INREG) != rule->first)
    refuse_call(call, RULE_INTRINSIC_OPERAND, "%s `inreg` on %s", rule->first ? "needs" : "cannot have",
                operand_name(call, rule->operand));
}

// The operand is a parameter of the caller, and `first` says whether that is `inreg`.
static void check_own_parameter(const IntrinsicCall *call) {
  const CallRule *const rule = call->rule;
  const ValueId value = call->arguments[rule->operand];
  if (value_kind(value) != VALUE_ARGUMENT ||
      attr_set_has(attrs_in(call->module, caller_of(call)->attrs, SLOT_FIRST_PARAM + value_index(value)),
                   ATTR_INREG) != rule->first)
    refuse_call(call, RULE_INTRINSIC_OPERAND, "needs a parameter of the caller %s `inreg` as %s, not %V",
                rule->first ? "with" : "without", operand_name(call, rule->operand), value);
}

static void check_ends_function(const IntrinsicCall *call) {
  const Inst *next = next_instruction(call, &(Releases){NO_RELEASE});
  if (next && next->opcode == OP_CALL &&
      str_is(global_name(call->module, value_global(call_callee(call->body, next))),
             "llvm.amdgcn.unreachable"))
    return;
  if (!next || next->opcode != OP_UNREACHABLE)
    refuse_call(call, RULE_INTRINSIC_CONTEXT, "must be followed by `unreachable`");
}

enum {
  SPACE_GLOBAL = 1,
  SPACE_CONSTANT = 4,
  SPACE_LAST_DEFINED = 9,
};

static void check_prefetched_space(const IntrinsicCall *call) {
  const uint32_t space = type_address_space(call->module, operand_type(call, 0));
  if (space > SPACE_GLOBAL && space != SPACE_CONSTANT && space <= SPACE_LAST_DEFINED)
    refuse_call(call, RULE_INTRINSIC_TYPE, "needs a pointer to global or constant memory, not %T",
                operand_type(call, 0));
}

static void require_one_string(const IntrinsicCall *call, uint32_t operand, const char *what) {
  const MdId md = operand_as_md(call->arguments[operand]);
  const Node *const node = md_node(call->module, call->body, md);
  if (!node || node_operand_count(node) != 1 || !md_is_string(node_operand(node, 0)))
    refuse_call(call, RULE_INTRINSIC_VALUE, "needs a node that holds one string as its %s, not %M", what, md);
}

static void check_cooperative_atomic(const IntrinsicCall *call) {
  if (type_address_space(call->module, operand_type(call, 0)) > SPACE_GLOBAL)
    refuse_call(call, RULE_INTRINSIC_TYPE, "needs a pointer in address space 0 or 1, not %T",
                operand_type(call, 0));
  require_one_string(call, call->type->member_count - 1, "scope");
}

static void check_register_name(const IntrinsicCall *call) { require_one_string(call, 0, "register"); }

static void check_transfer_size(const IntrinsicCall *call) {
  enum { SIZES = 1 << 1 | 1 << 2 | 1 << 4 | 1 << 12 | 1 << 16 };
  uint64_t size = 0;
  if (unsigned_argument(call, call->rule->operand, &size) && (size > 16 || !(SIZES >> size & 1)))
    refuse_argument(call, RULE_INTRINSIC_VALUE, "1, 2, 4, 12 or 16");
}

// The function's first parameter, which says whether a lane is active, takes the place of the function
// itself.
static void check_whole_wave_call(const IntrinsicCall *call) {
  const Global *const target = global_at(call->module, value_global(call->arguments[0]));
  if (target->kind != GLOBAL_FUNCTION || target->convention != CONVENTION_AMDGPU_GFX_WHOLE_WAVE) {
    refuse_call(call, RULE_INTRINSIC_OPERAND,
                "needs a function with the convention amdgpu_gfx_whole_wave, not %V", call->arguments[0]);
    return;
  }
  const Type *const type = type_at(call->module, target->value_type);
  bool fits = !(type->flags & TYPE_VARIADIC) && type->member_count == call->inst->call.argument_count &&
              type->members[0] == TY_I1;
  for (uint32_t i = 1; fits && i < type->member_count; i++)
    fits = type->members[i] == operand_type(call, i) &&
           attr_set_has(argument_attrs(call, i), ATTR_INREG) ==
               attr_set_has(attrs_in(call->module, target->attrs, SLOT_FIRST_PARAM + i), ATTR_INREG);
  if (!fits)
    refuse_call(
        call, RULE_INTRINSIC_OPERAND,
        "needs %V, of type %T, to take i1 and then exactly the other arguments, with the same `inreg`",
        call->arguments[0], target->value_type);
}

// The operand is a matrix of small floats, packed into i32, in the format that argument `first` gives.
// It holds `second` times 32 of them.
static void check_packed_matrix(const IntrinsicCall *call) {
  static const uint8_t format_bits[] = {8, 8, 6, 6, 4};
  const CallRule *const rule = call->rule;
  const TypeId id = operand_type(call, rule->operand);
  const Type *const type = type_at(call->module, id);
  uint64_t format;
  if (!unsigned_argument(call, rule->first, &format))
    return;
  const uint64_t step = 2 * (uint64_t)rule->second;
  if (format >= COUNT_OF(format_bits))
    refuse_call(call, RULE_INTRINSIC_VALUE, "needs a format from 0 to 4 as %s, not %U",
                operand_name(call, rule->first), format);
  else if (type->kind != TYPE_VECTOR || type->flags || type->element != TY_I32 || type->size % step ||
           type->size > 4 * step || type->size < format_bits[format] * (uint64_t)rule->second)
    refuse_call(call, RULE_INTRINSIC_TYPE,
                "needs %U, %U or %U times i32 for %s, and in format %U at least %U, not %T", 2 * step,
                3 * step, 4 * step, operand_name(call, rule->operand), format,
                format_bits[format] * (uint64_t)rule->second, id);
}

#define MFMA_SCALE "amdgcn.mfma.scale.f32.{16x16x128,32x32x64}.f8f6f4"
#define WMMA_SCALE "amdgcn.wmma.{scale.,scale16.,}f32.16x16x128.f8f6f4"

const CallRule target_rules[] = {

    {"{aarch64.ldxr,aarch64.ldaxr,arm.ldrex,arm.ldaex}", WITH_STATED_POINTEES, check_element_type, 0},
    {"{aarch64.stxr,aarch64.stlxr,arm.strex,arm.stlex}", WITH_STATED_POINTEES, check_element_type, 1},
    {"aarch64.{range.,}prefetch", ALL_RELEASES, check_between, 1, 0, 1},
    {"aarch64.range.prefetch", ALL_RELEASES, check_between, 2, 0, 1},
    {"aarch64.prefetch", ALL_RELEASES, check_between, 2, 0, 3},
    {"aarch64.prefetch", ALL_RELEASES, check_between, 3, 0, 1},
    {"aarch64.prefetch", ALL_RELEASES, check_between, 4, 0, 1},

    {"nvvm.setmaxnreg.{inc,dec}.sync.aligned.u32", ALL_RELEASES, check_multiple, 0, 8},
    {"nvvm.setmaxnreg.{inc,dec}.sync.aligned.u32", UNTIL(20), check_between, 0, 24, 256},
    {"nvvm.fence.proxy.tensormap_generic.acquire.*", UNTIL(20), check_between, 1, 128, 128},

    {"amdgcn.cs.chain", UNTIL(21), check_caller_convention, .text = "amdgpu_cs{,_chain,_chain_preserve}"},
    {"amdgcn.cs.chain", SINCE(22), check_caller_convention,
     .text = "amdgpu_{cs,cs_chain,cs_chain_preserve,es,gs,hs,ls,vs}"},
    {"amdgcn.cs.chain", SINCE(18), check_inreg, 2, true},
    {"amdgcn.cs.chain", SINCE(18), check_inreg, 3, false},
    {"amdgcn.cs.chain", SINCE(21), check_ends_function},
    {"amdgcn.init.exec.from.input", SINCE(21), check_own_parameter, 0, true},
    {"amdgcn.set.inactive.chain.arg", ALL_RELEASES, check_caller_convention,
     .text = "amdgpu_cs_chain{,_preserve}"},
    {"amdgcn.set.inactive.chain.arg", ALL_RELEASES, check_inreg, 1, false},
    {"amdgcn.set.inactive.chain.arg", ALL_RELEASES, check_own_parameter, 1, false},
    {"amdgcn.s.prefetch.data", ALL_RELEASES, check_prefetched_space},
    {"amdgcn.cooperative.atomic.*", ALL_RELEASES, check_cooperative_atomic},
    {"amdgcn.{global.load,global.load.async,load.to,load.async.to}.lds", SINCE(23), check_transfer_size, 2},
    {"amdgcn.{raw,raw.ptr,struct,struct.ptr}.buffer.load.{async.,}lds", SINCE(23), check_transfer_size, 2},
    {"write_volatile_register", ALL_RELEASES, check_register_name},
    {"amdgcn.call.whole.wave", ALL_RELEASES, check_whole_wave_call},
    {MFMA_SCALE, ALL_RELEASES, check_packed_matrix, 0, 3, 1},
    {MFMA_SCALE, ALL_RELEASES, check_packed_matrix, 1, 4, 1},
    {WMMA_SCALE, ALL_RELEASES, check_packed_matrix, 1, 0, 2},
    {WMMA_SCALE, ALL_RELEASES, check_packed_matrix, 3, 2, 2},
    {0},
};
