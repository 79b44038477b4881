// Which types each cast converts between.
#include "verify/code.h"

typedef enum WidthChange { ANY_WIDTH, NARROWS, WIDENS } WidthChange;

static const struct CastRule {
  uint8_t from; // TypeTrait
  uint8_t to;
  uint8_t change;
} cast_rules[OPCODE_COUNT] = {
    [OP_TRUNC] = {ANY_INTEGER, ANY_INTEGER, NARROWS},
    [OP_ZEXT] = {ANY_INTEGER, ANY_INTEGER, WIDENS},
    [OP_SEXT] = {ANY_INTEGER, ANY_INTEGER, WIDENS},
    [OP_FPTRUNC] = {ANY_FLOAT, ANY_FLOAT, NARROWS},
    [OP_FPEXT] = {ANY_FLOAT, ANY_FLOAT, WIDENS},
    [OP_FPTOUI] = {ANY_FLOAT, ANY_INTEGER, ANY_WIDTH},
    [OP_FPTOSI] = {ANY_FLOAT, ANY_INTEGER, ANY_WIDTH},
    [OP_UITOFP] = {ANY_INTEGER, ANY_FLOAT, ANY_WIDTH},
    [OP_SITOFP] = {ANY_INTEGER, ANY_FLOAT, ANY_WIDTH},
    [OP_PTRTOINT] = {ANY_POINTER, ANY_INTEGER, ANY_WIDTH},
    [OP_PTRTOADDR] = {ANY_POINTER, ANY_INTEGER, ANY_WIDTH},
    [OP_INTTOPTR] = {ANY_INTEGER, ANY_POINTER, ANY_WIDTH},
    [OP_ADDRSPACECAST] = {ANY_POINTER, ANY_POINTER, ANY_WIDTH},
};

// Tells vectors of different lengths apart, and fixed from scalable. 0 for any other type.
static uint64_t shape_of(const Module *module, TypeId id) {
  const Type *const type = type_at(module, id);
  return type->kind == TYPE_VECTOR ? 2 * type->size + !!(type->flags & TYPE_SCALABLE) : 0;
}

static const char *pointer_bitcast_problem(const Module *module, TypeId from, TypeId to) {
  const uint64_t single = 2; // a vector of one, which may stand for a plain pointer
  if (type_address_space(module, from) != type_address_space(module, to))
    return "between address spaces there is `addrspacecast`";
  return max_u64(shape_of(module, from), single) != max_u64(shape_of(module, to), single)
             ? "the number of pointers must stay the same"
             : NULL;
}

static const char *bitcast_problem(CodeState *code, TypeId from, TypeId to) {
  const Module *const module = code->module;
  const bool from_pointer = type_has(code, from, ANY_POINTER);
  const bool to_pointer = type_has(code, to, ANY_POINTER);
  if (from_pointer && to_pointer)
    return pointer_bitcast_problem(module, from, to);
  if (type_is_aggregate(module, from) || type_is_aggregate(module, to))
    return "it takes no structs or arrays";
  if (!type_is_first_class(module, from) || !type_is_first_class(module, to))
    return "it takes only the types of values";
  if ((from_pointer || to_pointer) && type_is_byte(module, type_scalar(module, from_pointer ? to : from)))
    return NULL;
  if (from_pointer || to_pointer)
    return from_pointer ? "from a pointer to a number there is `ptrtoint`"
                        : "from a number to a pointer there is `inttoptr`";
  const uint64_t from_bits = type_primitive_bits(module, from);
  const uint64_t to_bits = type_primitive_bits(module, to);
  if (shape_of(module, from) % 2 != shape_of(module, to) % 2)
    return "only one of the sizes depends on vscale";
  return from_bits == to_bits
             ? NULL
             : findings_format(code->findings, "the one has %U bits and the other %U", from_bits, to_bits);
}

static const char *cast_problem(CodeState *code, const Operation *cast, TypeId from, TypeId to) {
  const Module *const module = code->module;
  const struct CastRule rule = cast_rules[cast->opcode];
  if (!type_has(code, from, rule.from))
    return findings_format(code->findings, "it takes %s", describe_type_traits(rule.from));
  if (!type_has(code, to, rule.to))
    return findings_format(code->findings, "it gives %s", describe_type_traits(rule.to));
  if (shape_of(module, from) != shape_of(module, to))
    return "both must be vectors of one length, or neither a vector";
  const uint64_t from_bits = type_primitive_bits(module, type_scalar(module, from));
  const uint64_t to_bits = type_primitive_bits(module, type_scalar(module, to));
  if (rule.change == NARROWS && to_bits >= from_bits)
    return "the result must have fewer bits";
  if (rule.change == WIDENS && to_bits <= from_bits)
    return "the result must have more bits";
  if (cast->opcode == OP_ADDRSPACECAST && type_address_space(module, from) == type_address_space(module, to))
    return "the address spaces must differ";
  if (cast->opcode != OP_PTRTOADDR || (cast->is_constant && constant_is_zero(module, cast->operands[0])))
    return NULL;
  const uint32_t address_bits = layout_pointer(code->layout, type_address_space(module, from))->index_bits;
  return to_bits == address_bits ? NULL
                                 : findings_format(code->findings, "an address has %u bits", address_bits);
}

void check_cast(CodeState *code, const Operation *cast) {
  const TypeId from = type_of(code, cast->operands[0]);
  const char *const problem = cast->opcode == OP_BITCAST ? bitcast_problem(code, from, cast->type)
                                                         : cast_problem(code, cast, from, cast->type);
  if (problem)
    refuse(code, RULE_CAST, ALL_RELEASES, "`%s` cannot convert %T to %T: %s",
           opcode_info[cast->opcode].keyword, from, cast->type, problem);
}
