// The contents of constants.
#include "api/walk/handle.h"

// Any other value gives a constant that has nothing.
static const Constant *find_constant(const irk_module *module, irk_value value) {
  static const Constant none = {0};
  const Constant *const constant = as_constant(module, find(module, value));
  return constant ? constant : &none;
}

irk_constant_kind irk_constant_kind_of(const irk_module *module, irk_value value) {
  switch ((ConstantKind)find_constant(module, value)->kind) {
  case CONSTANT_INT: return IRK_CONSTANT_INTEGER;
  case CONSTANT_FLOAT: return IRK_CONSTANT_FLOAT;
  case CONSTANT_ZERO: return IRK_CONSTANT_ZERO;
  case CONSTANT_UNDEF: return IRK_CONSTANT_UNDEF;
  case CONSTANT_POISON: return IRK_CONSTANT_POISON;
  case CONSTANT_AGGREGATE: return IRK_CONSTANT_AGGREGATE;
  case CONSTANT_DATA: return IRK_CONSTANT_DATA;
  case CONSTANT_EXPR: return IRK_CONSTANT_EXPRESSION;
  case CONSTANT_BLOCK_ADDRESS: return IRK_CONSTANT_BLOCK_ADDRESS;
  case CONSTANT_DSO_LOCAL_EQUIVALENT: return IRK_CONSTANT_DSO_LOCAL_EQUIVALENT;
  case CONSTANT_NO_CFI: return IRK_CONSTANT_NO_CFI;
  case CONSTANT_PTRAUTH: return IRK_CONSTANT_PTRAUTH;
  case CONSTANT_ASM: return IRK_CONSTANT_ASM;
  case CONSTANT_NONE: break;
  }
  return IRK_CONSTANT_NONE;
}

bool irk_signed(const irk_module *module, irk_value value, int64_t *number) {
  const ValueId id = find(module, value).id;
  *number = value_index(id);
  const bool fits =
      value_kind(id) == VALUE_LITERAL || (id && constant_as_signed(module_of(module), id, number));
  *number = fits ? *number : 0;
  return fits;
}

bool irk_unsigned(const irk_module *module, irk_value value, uint64_t *number) {
  const ValueId id = find(module, value).id;
  *number = value_index(id);
  const bool fits =
      value_kind(id) == VALUE_LITERAL || (id && constant_as_unsigned(module_of(module), id, number));
  *number = fits ? *number : 0;
  return fits;
}

uint64_t irk_word(const irk_module *module, irk_value value, uint32_t index) {
  const Constant *const constant = find_constant(module, value);
  if (constant->kind != CONSTANT_INT && constant->kind != CONSTANT_FLOAT)
    return 0;
  const uint64_t width = type_primitive_bits(module_of(module), constant->type);
  const uint64_t below = 64ULL * index;
  return below < width ? bigint_word(constant_bigint(constant), index) & low_bits((uint32_t)(width - below))
                       : 0;
}

irk_string irk_bytes(const irk_module *module, irk_value value) {
  const Constant *const constant = find_constant(module, value);
  return public_string(constant->kind == CONSTANT_DATA ? constant_data(constant) : STR(""));
}

uint64_t irk_element_count(const irk_module *module, irk_value value) {
  const Constant *const constant = find_constant(module, value);
  return constant->kind && constant->kind != CONSTANT_EXPR ? type_length(module_of(module), constant->type)
                                                           : 0;
}

typedef struct Element {
  ValueId whole;
  uint64_t index;
  ValueId found;
} Element;

// The element of data or of zeroinitializer may not be a constant of the module yet.
static void make_element(irk_module *handle, void *context) {
  Element *const element = context;
  element->found = constant_element(module_of(handle), element->whole, element->index);
}

irk_value irk_element(irk_module *module, irk_value value, uint64_t index) {
  Element element = {find(module, value).id, index, VALUE_NONE};
  if (index < irk_element_count(module, value))
    driver_answer(module, make_element, &element);
  return public_constant(module, element.found);
}

bool irk_inrange_of(const irk_module *module, irk_value value, irk_inrange *range) {
  const Constant *const constant = find_constant(module, value);
  const InRange found = constant->kind == CONSTANT_EXPR ? constant_inrange(constant) : (InRange){0};
  *range =
      (irk_inrange){found.operand, public_constant(module, found.start), public_constant(module, found.end)};
  return found.operand || found.start;
}

static InlineAsm find_asm(const irk_module *module, irk_value value) {
  const Constant *const constant = find_constant(module, value);
  return constant->kind == CONSTANT_ASM ? constant_inline_asm(constant) : (InlineAsm){0};
}

irk_string irk_asm_text(const irk_module *module, irk_value value) {
  return public_interned(module, find_asm(module, value).text);
}

irk_string irk_asm_constraints(const irk_module *module, irk_value value) {
  return public_interned(module, find_asm(module, value).constraints);
}

uint32_t irk_asm_flags(const irk_module *module, irk_value value) {
  const Constant *const constant = find_constant(module, value);
  return constant->kind == CONSTANT_ASM ? constant->flags : 0;
}
