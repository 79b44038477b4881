// Constants in forms that a release does not have yet, or spells otherwise.
#include "convert/steps.h"

enum { DEACTIVATION_OPERAND = 4 };

static void check_ptrauth(Conversion *conversion, const Constant *constant) {
  if (!target_in(conversion, WITH_PTRAUTH))
    convert_refuse(conversion, WITH_PTRAUTH, "a `ptrauth` constant");
  else if (!target_in(conversion, WITH_DEACTIVATION_SYMBOLS) &&
           constant->operand_count > DEACTIVATION_OPERAND &&
           !constant_is_zero(conversion->module, constant->operands[DEACTIVATION_OPERAND]))
    convert_refuse(conversion, WITH_DEACTIVATION_SYMBOLS, "a `ptrauth` constant with a deactivation symbol");
}

// Text has variables before functions, and the parsers of earlier releases crash unless the function has
// come already.
static ValueId convert_equivalent(Conversion *conversion, ValueId value) {
  const Module *const module = conversion->module;
  const ValueId function = constant_at(module, value)->operands[0];
  const Global *const target = global_at(module, value_global(function));
  if (target->flags & GLOBAL_DSO_LOCAL)
    return function;
  if (!target_in(conversion, WITH_LOCAL_EQUIVALENTS))
    convert_refuse(conversion, WITH_LOCAL_EQUIVALENTS,
                   "`dso_local_equivalent` of %V, which is not `dso_local`", function);
  else if (!conversion->site.local || target->pos > global_at(module, conversion->site.global)->pos)
    convert_refuse(conversion, WITH_FORWARD_EQUIVALENTS,
                   "`dso_local_equivalent` of %V before that is declared", function);
  return value;
}

// Only a function that has a `!type` gets an entry in a jump table.
static ValueId convert_no_cfi(Conversion *conversion, ValueId function) {
  const Global *const target = global_at(conversion->module, value_global(function));
  if (target->kind != GLOBAL_FUNCTION || attachment_of_kind(global_attachments(target), STR_MD_TYPE))
    convert_refuse(conversion, WITH_NO_CFI, "`no_cfi` of %V", function);
  return function;
}

static bool has_other_inrange(const Conversion *conversion, const Constant *constant) {
  return constant->kind == CONSTANT_EXPR && constant_data(constant).size &&
         target_in(conversion, WITH_INRANGE_OFFSETS) != (constant_inrange(constant).start != VALUE_NONE);
}

static ValueId convert_constant(void *context, ValueId value) {
  Conversion *const conversion = context;
  const Constant *const constant = constant_at(conversion->module, value);
  if (constant->kind == CONSTANT_PTRAUTH)
    check_ptrauth(conversion, constant);
  if (constant->kind == CONSTANT_DSO_LOCAL_EQUIVALENT && !target_in(conversion, WITH_FORWARD_EQUIVALENTS) &&
      conversion_goes_down(conversion) && conversion->options->vintage != conversion->target)
    return convert_equivalent(conversion, value);
  if (constant->kind == CONSTANT_NO_CFI && !target_in(conversion, WITH_NO_CFI))
    return convert_no_cfi(conversion, constant->operands[0]);
  if (constant->kind != CONSTANT_EXPR)
    return value;
  Constant head = *constant;
  head.opcode = (uint8_t)convert_opcode(conversion, (Opcode)head.opcode);
  head.flags = convert_flags(conversion, (Opcode)head.opcode, head.flags);
  Str inrange = constant_data(constant);
  if (has_other_inrange(conversion, constant)) {
    convert_drop(conversion, "the flag", "inrange");
    inrange.size = 0;
  }
  return constant_make(conversion->module, &head, constant->operands, inrange);
}

// Any release reads `inrange` on an index from bitcode, so even the module's own may have to drop it.
void convert_constants(Conversion *conversion) {
  bool needed = conversion->target != conversion->source;
  for (uint32_t id = 0; !needed && id < constant_count(conversion->module); id++)
    needed = has_other_inrange(conversion, constant_at(conversion->module, (ValueId)id));
  if (needed)
    convert_remap(conversion, (Mapping){.constant = convert_constant});
}
