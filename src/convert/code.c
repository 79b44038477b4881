// What a release lacks of the properties of globals and instructions, by the release columns of the tables.
#include "convert/steps.h"
#include "ir/layout.h"

// Each of these changes the code that is generated. A release that does not know one would pass over it.
static const struct {
  char tag[24];
  Releases releases;
} binding_bundles[] = {{"ptrauth", WITH_PTRAUTH_BUNDLES},
                       {"kcfi", WITH_KCFI},
                       {"convergencectrl", WITH_CONVERGENCE_CONTROL},
                       {"deactivation-symbol", WITH_DEACTIVATION_SYMBOLS}};

Opcode convert_opcode(const Conversion *conversion, Opcode opcode) {
  // Both give the low bits of the address, and ptrtoint promises less.
  return opcode == OP_PTRTOADDR && !target_in(conversion, opcode_info[opcode].releases) ? OP_PTRTOINT
                                                                                        : opcode;
}

static uint32_t drop_flags(Conversion *conversion, uint32_t flags, uint32_t unwanted) {
  if (flags & unwanted & FLAGS_FAST)
    convert_drop(conversion, "fast-math flags", NULL);
  for (uint32_t rest = flags & unwanted & ~(uint32_t)FLAGS_FAST; rest; rest &= rest - 1)
    convert_drop(conversion, "the flag", flag_info[lowest_bit(rest)].keyword);
  return flags & ~unwanted;
}

// Every flag that came later only makes more results poison, or allows more rounding.
uint32_t convert_flags(Conversion *conversion, Opcode opcode, uint32_t flags) {
  if (!(flags & FLAGS_WITH_KEYWORD))
    return flags;
  return drop_flags(conversion, flags,
                    opcode_flags(opcode, ALL_RELEASES) & ~opcode_flags(opcode, ONLY(conversion->target)));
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

static void check_bundle(Conversion *conversion, Str tag, Operands inputs) {
  for (size_t i = 0; i < COUNT_OF(binding_bundles); i++) {
    if (conversion_leaves(conversion, binding_bundles[i].releases) && str_is(tag, binding_bundles[i].tag))
      convert_refuse(conversion, binding_bundles[i].releases, "the operand bundle \"%S\"", tag);
  }
  for (uint32_t i = 0; conversion_leaves(conversion, WITH_METADATA_IN_BUNDLES) && i < inputs.count; i++) {
    if (value_is_metadata(inputs.items[i]))
      convert_refuse(conversion, WITH_METADATA_IN_BUNDLES, "metadata in the operand bundle \"%S\"", tag);
  }
}

static void check_bundles(Conversion *conversion, const Body *body, const Inst *call) {
  StrId tag = STR_EMPTY;
  Operands inputs;
  for (Operands bundles = call_bundles(body, call); bundle_take(&bundles, &tag, &inputs);)
    check_bundle(conversion, module_string(conversion->module, tag), inputs);
}

static void convert_inst(Conversion *conversion, Body *body, Inst *inst, void *context) {
  const Layout *const layout = context;
  if (inst->opcode == OP_ALLOCA && conversion_leaves(conversion, WITH_ALLOCA_SPACES) &&
      type_address_space(conversion->module, inst->type) != layout->alloca_space)
    convert_refuse(conversion, WITH_ALLOCA_SPACES,
                   "an `alloca` outside the data layout's address space for them");
  inst->opcode = (uint8_t)convert_opcode(conversion, (Opcode)inst->opcode);
  inst->flags = convert_flags(conversion, (Opcode)inst->opcode, inst->flags);
  if ((inst->flags & FLAGS_FAST) &&
      conversion_leaves(conversion, type_holds_only_floats(conversion->module, inst->type)))
    inst->flags = drop_flags(conversion, inst->flags, FLAGS_FAST);
  if (opcode_is_call((Opcode)inst->opcode)) {
    require_keyword(conversion, GROUP_CONVENTION, inst->convention, "the calling convention");
    check_bundles(conversion, body, inst);
  }
}

static void convert_global(Conversion *conversion, Global *global) {
  require_keyword(conversion, GROUP_CONVENTION, global->convention, "the calling convention");
  require_keyword(conversion, GROUP_CODE_MODEL, global->code_model, "a variable with the code model");
  for (uint32_t rest = global->sanitizers; rest; rest &= rest - 1) {
    const Keyword *const word = lost_keyword(conversion, GROUP_SANITIZER, 1U << lowest_bit(rest));
    if (word) {
      convert_drop(conversion, "the sanitizer mark", word->text);
      global->sanitizers &= (uint8_t)~word->value;
    }
  }
}

// Its block has no predecessor, so it never runs.
static void drop_empty_phi(Conversion *conversion, Body *body, Inst *inst, void *context) {
  (void)context;
  if (inst->opcode == OP_PHI && !inst->operand_count)
    rewrite_drop(convert_edit(conversion, body, inst), inst_index(body, inst));
}

void drop_empty_phis(Conversion *conversion) {
  if (conversion_leaves(conversion, WITH_EMPTY_PHIS))
    convert_each_inst(conversion, drop_empty_phi, NULL);
}

void convert_code(Conversion *conversion) {
  const Module *const module = conversion->module;
  for (uint32_t i = 0; i < module->order.count; i++) {
    conversion->site = site_of_global(module, module->order.items[i]);
    convert_global(conversion, global_at(module, module->order.items[i]));
  }
  Layout layout;
  layout_init(&layout, module, conversion->arena);
  convert_each_inst(conversion, convert_inst, &layout);
}
