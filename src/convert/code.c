// What a release lacks of the properties of globals and instructions, by the release columns of the tables.
#include "convert/steps.h"

#include "convert/fate.h"
#include "ir/layout.h"

static const struct {
  const char *tag;
  Releases releases;
  Fate fate;
} bundles_known[] = {
#define BUNDLE(id, tag, inputs, releases, fate) {tag, releases, fate},
#include "lang/bundles.def"
};

static const Fate flag_fates[FLAG_KEYWORD_COUNT] = {
#define INST_FLAG(id, keyword, code, fate) fate,
#include "lang/flags.def"
};

Opcode convert_opcode(const Conversion *conversion, Opcode opcode) {
  // Both give the low bits of the address, and ptrtoint promises less.
  return opcode == OP_PTRTOADDR && !target_in(conversion, opcode_info[opcode].releases) ? OP_PTRTOINT
                                                                                        : opcode;
}

static uint32_t drop_flags(Conversion *conversion, Opcode opcode, uint32_t flags, uint32_t unwanted) {
  if (flags & unwanted & FLAGS_FAST)
    convert_drop(conversion, "fast-math flags", NULL);
  for (uint32_t rest = flags & unwanted & ~(uint32_t)FLAGS_FAST; rest; rest &= rest - 1) {
    const uint32_t bit = lowest_bit(rest);
    convert_lose(conversion, (Loss){flag_fates[bit], opcode_flag_releases(opcode, 1U << bit), "the flag",
                                    str_of(flag_info[bit].keyword), STR("")});
  }
  return flags & ~unwanted;
}

static uint32_t lacking_flags(const Conversion *conversion, Opcode opcode) {
  return opcode_flags(opcode, ALL_RELEASES) & ~opcode_flags(opcode, ONLY(conversion->target));
}

uint32_t convert_flags(Conversion *conversion, Opcode opcode, uint32_t flags) {
  return drop_flags(conversion, opcode, flags, lacking_flags(conversion, opcode));
}

// The keyword for a value that the source has and the target lacks, or null.
static const Keyword *lost_keyword(const Conversion *conversion, KeywordGroup group, uint32_t value) {
  const Keyword *const word = value ? keyword_for(group, value, ONLY(conversion->source)) : NULL;
  return word && !target_in(conversion, word->releases) ? word : NULL;
}

static void require_keyword(Conversion *conversion, KeywordGroup group, uint32_t value, const char *what) {
  const Keyword *const word = lost_keyword(conversion, group, value);
  if (word)
    convert_refuse(conversion, word->releases, "%s `%s`", what, word->text);
}

static bool loses_bundle(Conversion *conversion, Str tag, Operands inputs) {
  for (size_t i = 0; i < COUNT_OF(bundles_known); i++) {
    if (str_is(tag, bundles_known[i].tag) && back_end_lacks(conversion, bundles_known[i].releases)) {
      convert_lose(conversion, (Loss){bundles_known[i].fate, bundles_known[i].releases, "the operand bundle",
                                      tag, STR("")});
      return true;
    }
  }
  for (uint32_t i = 0; conversion_leaves(conversion, WITH_METADATA_IN_BUNDLES) && i < inputs.count; i++) {
    if (value_is_metadata(inputs.items[i]))
      convert_refuse(conversion, WITH_METADATA_IN_BUNDLES, "metadata in the operand bundle \"%S\"", tag);
  }
  return false;
}

// The operands that stay move down, and those that go are left behind the call's last.
static void convert_bundles(Conversion *conversion, const Body *body, Inst *call) {
  ValueId *const operands = inst_operands(body, call);
  Operands bundles = call_bundles(body, call);
  call->operand_count -= bundles.count;
  Operands inputs;
  for (StrId tag; bundle_take(&bundles, &tag, &inputs);) {
    if (loses_bundle(conversion, module_string(conversion->module, tag), inputs))
      continue;
    memmove(operands + call->operand_count, inputs.items - 1, (inputs.count + 1) * sizeof(ValueId));
    call->operand_count += inputs.count + 1;
  }
}

// Divisions, and conversions between integers and floats. Earlier code generators crash on wide ones.
#define WIDE_OPCODES                                                                                         \
  ((OPCODE_BIT(OP_SREM + 1) - OPCODE_BIT(OP_UDIV)) | (OPCODE_BIT(OP_SITOFP + 1) - OPCODE_BIT(OP_FPTOUI)))

static void check_wide_arithmetic(Conversion *conversion, const Body *body, const Inst *inst) {
  enum { WIDEST = 128 };
  const Module *const module = conversion->module;
  const bool divides = inst->opcode <= OP_SREM;
  const ValueId last = inst_operands(body, inst)[inst->operand_count - 1];
  const TypeId type =
      type_scalar(module, inst->opcode >= OP_UITOFP ? value_type(module, body, last) : inst->type);
  uint64_t number = 0;
  const bool is_folded = divides ? constant_as_unsigned(module, last, &number) && is_power_of_two(number)
                                 : value_is_constant(last);
  if (type_at(module, type)->size > WIDEST && !is_folded && !is_for(conversion, ON_OTHER))
    convert_refuse(conversion, WITH_WIDE_ARITHMETIC, "`%s` with %T in machine code",
                   opcode_info[inst->opcode].keyword, type);
}

// So they do on rounding to these, in which all computing with them ends.
static const struct {
  TypeId type;
  Platform platform;
  Releases releases;
} narrow_floats[] = {{TY_BFLOAT, ON_X86, SINCE(15)},
                     {TY_BFLOAT, ON_RISCV, SINCE(17)},
                     {TY_BFLOAT, ON_AARCH64, SINCE(19)},
                     {TY_BFLOAT, ON_ARM, SINCE(20)},
                     {TY_HALF, ON_SYSTEMZ, SINCE(21)}};

static void check_narrow_float(Conversion *conversion, const Inst *inst) {
  for (size_t i = 0; i < COUNT_OF(narrow_floats); i++) {
    if (type_scalar(conversion->module, inst->type) == narrow_floats[i].type &&
        is_for(conversion, narrow_floats[i].platform) &&
        back_end_leaves(conversion, narrow_floats[i].releases))
      convert_refuse(conversion, narrow_floats[i].releases, "`fptrunc` to %T in machine code", inst->type);
  }
}

// What the bodies need to know.
typedef struct CodeChange {
  uint32_t alloca_space;
  uint32_t lacking_flags[OPCODE_COUNT];
} CodeChange;

static inline void convert_inst(Conversion *conversion, Body *body, Inst *inst, void *context) {
  const CodeChange *const change = context;
  if (inst->opcode == OP_ALLOCA && conversion_leaves(conversion, WITH_ALLOCA_SPACES) &&
      type_address_space(conversion->module, inst->type) != change->alloca_space)
    convert_refuse(conversion, WITH_ALLOCA_SPACES,
                   "an `alloca` outside the data layout's address space for them");
  if (OPCODE_BIT(inst->opcode) & WIDE_OPCODES && back_end_leaves(conversion, WITH_WIDE_ARITHMETIC))
    check_wide_arithmetic(conversion, body, inst);
  if (inst->opcode == OP_FPTRUNC)
    check_narrow_float(conversion, inst);
  inst->opcode = (uint8_t)convert_opcode(conversion, (Opcode)inst->opcode);
  body->census.opcodes |= OPCODE_BIT(inst->opcode);
  if (opcode_is_call((Opcode)inst->opcode)) {
    require_keyword(conversion, GROUP_CONVENTION, inst->convention, "the calling convention");
    if (inst->operand_count > 1 + inst->call.argument_count)
      convert_bundles(conversion, body, inst);
  }
}

static void convert_flags_of(Conversion *conversion, const Body *body, const CodeChange *change) {
  uint32_t remarked = 0; // in this body
  for (Inst *inst = body->insts.items, *const end = inst + body->insts.count; inst < end; inst++) {
    uint32_t unwanted = change->lacking_flags[inst->opcode];
    if (UNLIKELY(inst->flags & FLAGS_FAST) &&
        conversion_leaves(conversion, type_holds_only_floats(conversion->module, inst->type)))
      unwanted |= FLAGS_FAST;
    if (UNLIKELY(inst->flags & unwanted & ~remarked)) {
      conversion->site = site_of_inst(body, inst);
      drop_flags(conversion, (Opcode)inst->opcode, inst->flags, unwanted);
      remarked |= inst->flags & unwanted;
    }
    inst->flags &= ~unwanted;
  }
}

static bool convert_body(Conversion *conversion, Body *body, void *change) {
  convert_insts_of(conversion, body,
                   CALL_OPCODES | WIDE_OPCODES | OPCODE_BIT(OP_ALLOCA) | OPCODE_BIT(OP_FPTRUNC) |
                       OPCODE_BIT(OP_PTRTOADDR),
                   convert_inst, change);
  convert_flags_of(conversion, body, change);
  return true;
}

static void convert_global(Conversion *conversion, Global *global) {
  require_keyword(conversion, GROUP_CONVENTION, global->convention, "the calling convention");
  if (global->preferred_align && !target_in(conversion, WITH_PREFERRED_ALIGNMENT)) {
    if (!global_is_declaration(global) && global->preferred_align > global->align)
      global->align = global->preferred_align;
    global->preferred_align = 0;
  }
  const Keyword *const model = lost_keyword(conversion, GROUP_CODE_MODEL, global->code_model);
  if (model) {
    convert_lose(conversion, (Loss){FATE_BINDING, model->releases, "a variable's", STR("code_model"),
                                    keyword_str(model)});
    global->code_model = 0;
  }
  if (global->sanitizers & SANITIZER_MEMTAG && back_end_lacks(conversion, WITH_TAGGED_GLOBALS)) {
    convert_lose(conversion,
                 (Loss){FATE_BINDING, WITH_TAGGED_GLOBALS, "a variable's", STR("sanitize_memtag"), STR("")});
    global->sanitizers &= (uint8_t)~SANITIZER_MEMTAG;
  }
  for (uint32_t rest = global->sanitizers; rest; rest &= rest - 1) {
    const Keyword *const word = lost_keyword(conversion, GROUP_SANITIZER, 1U << lowest_bit(rest));
    if (word) {
      convert_drop(conversion, "the sanitizer mark", word->text);
      global->sanitizers &= (uint8_t)~word->value;
    }
  }
}

// Its block has no predecessor, so it never runs.
static inline void drop_empty_phi(Conversion *conversion, Body *body, Inst *inst, void *context) {
  (void)context;
  if (inst->opcode == OP_PHI && !inst->operand_count)
    rewrite_drop(convert_edit(conversion, body, inst), inst_index(body, inst));
}

void drop_empty_phis(Conversion *conversion) {
  if (conversion_leaves(conversion, WITH_EMPTY_PHIS))
    convert_each_inst(conversion, OPCODE_BIT(OP_PHI), drop_empty_phi, NULL);
}

// It casts a pointer to its own type.
static void drop_musttail_cast(Conversion *conversion, Body *body, Inst *inst, void *context) {
  (void)context;
  const ValueId result = inst->opcode == OP_BITCAST ? inst_operands(body, inst)[0] : VALUE_NONE;
  const Inst *const call = value_inst(body, result);
  if (call && call->opcode == OP_CALL && call->tail == TAIL_MUST && call->type == inst->type)
    rewrite_replace(convert_edit(conversion, body, inst), inst_index(body, inst), result);
}

// LLVM does so as it loads any bitcode.
void drop_musttail_casts(Conversion *conversion) {
  if (conversion_leaves(conversion, WITH_MUSTTAIL_CASTS) || !module_was_parsed(conversion->module))
    convert_each_inst(conversion, OPCODE_BIT(OP_BITCAST), drop_musttail_cast, NULL);
}

// The assembler then goes by the triple, and objects to any instruction that it lacks.
static void drop_asm_properties(Conversion *conversion) {
  ModuleAsm *const assembly = &conversion->module->inline_asm;
  for (uint32_t i = 0; i < assembly->parts.count; i++) {
    for (uint32_t k = 0; k < ASM_PROPERTY_COUNT; k++) {
      if (assembly->parts.items[i].properties[k].size)
        convert_drop(conversion, "of `module asm`, the", asm_property_names[k]);
    }
  }
  if (assembly->parts.count) {
    assembly->parts.count = 1;
    assembly->parts.items[0] = (AsmPart){.end = assembly->text.size};
  }
}

void convert_code(Conversion *conversion) {
  const Module *const module = conversion->module;
  if (!target_in(conversion, WITH_ASM_PROPERTIES))
    drop_asm_properties(conversion);
  for (uint32_t i = 0; i < module->order.count; i++) {
    conversion->site = site_of_global(module, module->order.items[i]);
    convert_global(conversion, global_at(module, module->order.items[i]));
  }
  Layout layout;
  layout_init(&layout, module, conversion->arena);
  CodeChange change = {.alloca_space = layout.alloca_space};
  for (uint32_t opcode = 0; opcode < OPCODE_COUNT; opcode++)
    change.lacking_flags[opcode] = lacking_flags(conversion, (Opcode)opcode);
  convert_each_body(conversion, convert_body, &change);
}
