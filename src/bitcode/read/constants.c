// Blocks of constants. A constant may have later ones as its operands, so one that has operands is first
// noted as a recipe, and the recipes are made up at the end of the block.
#include "bitcode/read/decoder.h"
#include "bitcode/read/old_forms.h"

#include "ir/typing.h"

typedef struct Ingredient {
  uint64_t number;
  TypeId type; // that it must have, or TY_NONE for any
} Ingredient;

typedef struct Recipe {
  uint8_t kind;
  uint8_t opcode;
  uint16_t predicate;
  uint32_t flags;
  TypeId element_type;
  uint32_t first; // ingredient
  uint32_t count;
  uint32_t index; // in Decoder.values, which until then has a VALUE_PENDING with the recipe's index
  uint32_t block; // of a block address
  InRange inrange;
  Pos pos;
  bool widens; // `vicmp` or `vfcmp` of LLVM 2.4, whose answers are wider than a bit
  bool started;
} Recipe;

typedef struct BlockAddress {
  GlobalId function;
  uint32_t block;
  Pos pos;
} BlockAddress;

typedef struct ConstantRecipes {
  ARRAY(Recipe) list;
  ARRAY(Ingredient) ingredients;
  ValueIdArray operands;
  ARRAY(BlockAddress) unchecked;
} ConstantRecipes;

// Constants without operands.

static ValueId splat_if_vector(const Decoder *d, TypeId type, ValueId scalar) {
  if (!type_is_vector(d->module, type))
    return scalar;
  findings_spend(d->in.findings, min_u64(type_length(d->module, type), SPLAT_LIMIT) * sizeof(ValueId));
  return constant_splat(d->module, type, scalar);
}

static _Noreturn void fail_wrong_type(const Decoder *d, const char *what, TypeId type) {
  bits_fail(&d->in, "%s cannot have the type %T", what, type);
}

static ValueId integer(Decoder *d, TypeId type) {
  const TypeId scalar = type_scalar(d->module, type);
  const bool is_byte = d->in.code >= CONSTANT_CODE_BYTE;
  if (type_kind(d->module, scalar) != (is_byte ? TYPE_BYTE : TYPE_INTEGER))
    fail_wrong_type(d, is_byte ? "a byte" : "an integer", type);
  // Up to LLVM 21 the one word of a wide integer is extended with zeros, and Zig relies on that.
  const bool is_unsigned =
      type_at(d->module, scalar)->size > 64 && fields_left(d) && !producer_in(d, SINCE(22));
  if (d->in.code == CONSTANT_CODE_WIDE_INTEGER || d->in.code == CONSTANT_CODE_WIDE_BYTE || is_unsigned)
    return splat_if_vector(d, type, take_wide_int(d, scalar, fields_left(d)));
  return splat_if_vector(d, type, constant_int(d->module, scalar, sign_from_low_bit(take(d))));
}

static ValueId floating_point(Decoder *d, TypeId type) {
  const TypeId scalar = type_scalar(d->module, type);
  if (!type_is_float(scalar))
    fail_wrong_type(d, "a floating-point number", type);
  FloatBits bits = {.low = take(d)};
  if (simple_types[scalar].bits > 64)
    bits.high = take(d);
  if (scalar == TY_X86_FP80) // the upper 64 bits come first
    bits = (FloatBits){bits.low << 16 | (bits.high & UINT16_MAX), bits.low >> 48};
  return splat_if_vector(d, type, constant_float(d->module, scalar, bits));
}

static void check_length(const Decoder *d, TypeId type, uint64_t count) {
  const Type *const whole = type_at(d->module, type);
  const bool has_elements = type_is_aggregate(d->module, type) || whole->kind == TYPE_VECTOR;
  if (!has_elements || (whole->flags & (TYPE_SCALABLE | TYPE_OPAQUE)) ||
      type_length(d->module, type) != count)
    bits_fail(&d->in, "a constant of type %T cannot have %U elements", type, count);
}

static ValueId packed_data(Decoder *d, TypeId type) {
  const uint32_t count = fields_left(d);
  const uint64_t length = count + (uint64_t)(d->in.code == CONSTANT_CODE_C_STRING);
  const TypeId element = type_at(d->module, type)->element;
  check_length(d, type, length);
  if (!type_packs_as_data(d->module, element) ||
      (d->in.code != CONSTANT_CODE_DATA && type_primitive_bits(d->module, element) != 8))
    fail_wrong_type(d, "plain data", type);
  const size_t size = type_primitive_bits(d->module, element) / 8;
  char *const data = buffer_reserve(&d->text, length * size + sizeof(uint64_t));
  for (uint32_t i = 0; i < count; i++) // each store is wider than needed, and the next one overlaps it
    store_le(data + i * size, d->in.next[i], sizeof(uint64_t));
  data[count * size] = 0;
  d->in.next = d->in.end;
  return constant_packed(d->module, type, (Str){data, length * size});
}

static ValueId inline_asm(Decoder *d, TypeId type) {
  const TypeId signature = d->in.code == CONSTANT_CODE_ASM ? take_type(d) : check_pointee(d, type);
  if (type_kind(d->module, signature) != TYPE_FUNCTION || !type_is_pointer(d->module, type))
    fail_wrong_type(d, "inline assembly", type_is_pointer(d->module, type) ? signature : type);
  const TypeId pointee = type_at(d->module, type)->element;
  if (pointee && pointee != signature) // an older release would be told only of the pointee
    fail_wrong_type(d, "this inline assembly", type);
  if (d->in.code >= CONSTANT_CODE_ASM_NO_TYPE_OLD)
    note_old_limit(d,
                   d->in.code == CONSTANT_CODE_ASM
                       ? WITH_TYPED_ASM
                       : keyword_for(GROUP_ASM, ASM_UNWIND, ALL_RELEASES)->releases,
                   "this encoding of inline assembly");
  const uint64_t flags = take(d);
  if (flags >= 2 * ASM_UNWIND)
    bits_fail_unknown(&d->in, "flags of inline assembly,", flags);
  InlineAsm strings = {.text = lift_asm_text(d, take_chars(d, take(d)))};
  strings.constraints = module_intern(d->module, take_chars(d, take(d)));
  const Constant head = {
      .kind = CONSTANT_ASM, .flags = (uint32_t)flags, .type = type, .element_type = signature};
  return constant_make(d->module, &head, NULL, (Str){(const char *)&strings, sizeof strings});
}

// Writing recipes.

static void take_ingredient(Decoder *d, TypeId type) {
  ARRAY_PUSH(d->arena, &d->recipes->ingredients, (Ingredient){take(d), type});
}

static TypeId take_typed_ingredient(Decoder *d) {
  const TypeId type = take_type(d);
  take_ingredient(d, type);
  return type;
}

// LLVM goes by the value and not by the type before it, which Zig gets wrong.
static TypeId take_loosely_typed_ingredient(Decoder *d) {
  const TypeId stated = take_type(d);
  take_ingredient(d, TY_NONE);
  return stated;
}

static void aggregate(Decoder *d, TypeId type, Recipe *recipe) {
  recipe->kind = CONSTANT_AGGREGATE;
  check_length(d, type, fields_left(d));
  for (uint32_t i = 0; fields_left(d); i++)
    take_ingredient(d, type_element_at(d->module, type, i));
}

static Opcode binary(Decoder *d, TypeId type, Recipe *recipe) {
  const Opcode opcode = decode_binary_opcode(d, type, take(d));
  take_ingredient(d, type);
  take_ingredient(d, type);
  // The other flags of an instruction mean nothing to LLVM here, and text has no place for them.
  recipe->flags = decode_flags(d, opcode, take_optional(d)) & (FLAGS_WRAP | FLAG_EXACT);
  return opcode;
}

static void gep_flags(Decoder *d, Recipe *recipe) {
  if (d->in.code == CONSTANT_CODE_INBOUNDS_GEP) {
    recipe->flags = FLAG_INBOUNDS;
  } else if (d->in.code == CONSTANT_CODE_INRANGE_INDEX_GEP) {
    const uint64_t field = take(d);
    recipe->flags = field & GEP_IS_INBOUNDS ? FLAG_INBOUNDS : 0;
    recipe->inrange.operand = check_index(d, (field >> 1) + 1, fields_left(d) / 2, "the `inrange` operand");
  } else if (d->in.code != CONSTANT_CODE_PLAIN_GEP) {
    note_construct(d, WITH_INRANGE_OFFSETS, "the newer encoding of a constant `getelementptr`");
    recipe->flags = decode_flags(d, OP_GETELEMENTPTR, take(d));
  }
  if (d->in.code == CONSTANT_CODE_INRANGE_GEP)
    take_range(d, check_integer_type(d, take(d)), &recipe->inrange.start, &recipe->inrange.end);
}

static Opcode gep(Decoder *d, Recipe *recipe) {
  const bool may_lack_type =
      d->in.code == CONSTANT_CODE_PLAIN_GEP || d->in.code == CONSTANT_CODE_INBOUNDS_GEP;
  if (!may_lack_type || fields_left(d) % 2)
    recipe->element_type = take_type(d);
  gep_flags(d, recipe);
  const TypeId pointer = take_loosely_typed_ingredient(d);
  if (!recipe->element_type)
    recipe->element_type = check_pointee(d, type_scalar(d->module, pointer));
  while (fields_left(d))
    take_loosely_typed_ingredient(d);
  return OP_GETELEMENTPTR;
}

// Before LLVM 3.5 an index is an i32, and its type is left out.
static void take_vector_index(Decoder *d) { take_ingredient(d, fields_left(d) > 1 ? take_type(d) : TY_I32); }

static Opcode shuffle(Decoder *d, TypeId type) {
  const TypeId source = d->in.code == CONSTANT_CODE_RESIZING_SHUFFLE ? take_type(d) : type;
  check_type(d, check_vector_element(d, source), check_vector_element(d, type));
  take_ingredient(d, source);
  take_ingredient(d, source);
  take_ingredient(d, type_shaped_like(d->module, type, TY_I32));
  return OP_SHUFFLEVECTOR;
}

static Opcode compare(Decoder *d, TypeId type, Recipe *recipe) {
  const TypeId compared = take_typed_ingredient(d);
  take_ingredient(d, compared);
  recipe->widens = is_old(d) && type_is_vector(d->module, compared) && type_scalar(d->module, type) != TY_I1;
  check_type(d, compare_result_type(d->module, compared),
             recipe->widens ? compare_result_type(d->module, type) : type);
  const uint64_t predicate = take(d);
  recipe->predicate = (uint16_t)predicate;
  return decode_predicate(d, predicate);
}

static Opcode expression(Decoder *d, TypeId type, Recipe *recipe) {
  Opcode opcode = OP_NONE;
  switch (d->in.code) {
  case CONSTANT_CODE_UNARY:
    opcode = decode_opcode(d, CLASS_UNARY, take(d));
    take_ingredient(d, type);
    return opcode;
  case CONSTANT_CODE_CAST:
    opcode = decode_opcode(d, CLASS_CAST, take(d));
    take_loosely_typed_ingredient(d);
    return opcode;
  case CONSTANT_CODE_SELECT:
    take_ingredient(d, TY_NONE);
    take_ingredient(d, type);
    take_ingredient(d, type);
    return OP_SELECT;
  case CONSTANT_CODE_EXTRACT_ELEMENT:
    check_type(d, check_vector_element(d, take_typed_ingredient(d)), type);
    take_vector_index(d);
    return OP_EXTRACTELEMENT;
  case CONSTANT_CODE_INSERT_ELEMENT:
    take_ingredient(d, type);
    take_ingredient(d, check_vector_element(d, type));
    take_vector_index(d);
    return OP_INSERTELEMENT;
  case CONSTANT_CODE_BINARY: return binary(d, type, recipe);
  case CONSTANT_CODE_COMPARE: return compare(d, type, recipe);
  case CONSTANT_CODE_SHUFFLE:
  case CONSTANT_CODE_RESIZING_SHUFFLE: return shuffle(d, type);
  case CONSTANT_CODE_PLAIN_GEP:
  case CONSTANT_CODE_INBOUNDS_GEP:
  case CONSTANT_CODE_INRANGE_INDEX_GEP:
  case CONSTANT_CODE_INRANGE_GEP:
  case CONSTANT_CODE_GEP: return gep(d, recipe);
  default: fail_unknown_record(d);
  }
}

static void address_of_global(Decoder *d, TypeId type, Recipe *recipe, ConstantKind kind) {
  recipe->kind = (uint8_t)kind;
  take_type(d); // see take_loosely_typed_ingredient
  take_ingredient(d, kind == CONSTANT_BLOCK_ADDRESS ? TY_NONE : type);
  if (kind == CONSTANT_BLOCK_ADDRESS)
    recipe->block = check_index(d, take(d), VALUE_INDEX_LIMIT, "block");
}

static void signed_pointer(Decoder *d, TypeId type, Recipe *recipe) {
  recipe->kind = CONSTANT_PTRAUTH;
  note_construct(d, SINCE(19), "ptrauth");
  take_ingredient(d, type);
  take_ingredient(d, TY_I32);
  take_ingredient(d, TY_I64);
  take_ingredient(d, TY_NONE);
  if (d->in.code == CONSTANT_CODE_DEACTIVATABLE_PTRAUTH) {
    note_construct(d, SINCE(22), "the newer encoding of `ptrauth`");
    take_ingredient(d, TY_NONE);
  }
}

static ValueId write_recipe(Decoder *d, TypeId type) {
  ConstantRecipes *const recipes = d->recipes;
  Recipe recipe = {.first = recipes->ingredients.count, .index = d->values.count, .pos = d->in.pos};
  switch (d->in.code) {
  case CONSTANT_CODE_AGGREGATE: aggregate(d, type, &recipe); break;
  case CONSTANT_CODE_BLOCK_ADDRESS: address_of_global(d, type, &recipe, CONSTANT_BLOCK_ADDRESS); break;
  case CONSTANT_CODE_NO_CFI:
    note_old_limit(d, WITH_NO_CFI, "no_cfi");
    address_of_global(d, type, &recipe, CONSTANT_NO_CFI);
    break;
  case CONSTANT_CODE_DSO_LOCAL_EQUIVALENT:
    note_old_limit(d, WITH_LOCAL_EQUIVALENTS, "dso_local_equivalent");
    address_of_global(d, type, &recipe, CONSTANT_DSO_LOCAL_EQUIVALENT);
    break;
  case CONSTANT_CODE_PTRAUTH:
  case CONSTANT_CODE_DEACTIVATABLE_PTRAUTH: signed_pointer(d, type, &recipe); break;
  default:
    recipe.kind = CONSTANT_EXPR;
    recipe.opcode = (uint8_t)expression(d, type, &recipe);
    d->has_retired_expression |= !releases_have(opcode_info[recipe.opcode].constant_releases, RELEASE_NEWEST);
  }
  recipe.count = recipes->ingredients.count - recipe.first;
  if (recipes->list.count == VALUE_INDEX_LIMIT)
    guard_over_limit("a block may have at most 134,217,728 constants");
  ARRAY_PUSH(d->arena, &recipes->list, recipe);
  return value_make(VALUE_PENDING, recipes->list.count - 1);
}

static ValueId decode_constant(Decoder *d, TypeId type) {
  switch (d->in.code) {
  case CONSTANT_CODE_NULL: return constant_zero(d->module, type);
  case CONSTANT_CODE_UNDEF: return constant_undef(d->module, type);
  case CONSTANT_CODE_POISON:
    note_old_limit(d, WITH_POISON, "poison");
    return constant_poison(d->module, type);
  case CONSTANT_CODE_INTEGER:
  case CONSTANT_CODE_WIDE_INTEGER:
  case CONSTANT_CODE_BYTE:
  case CONSTANT_CODE_WIDE_BYTE: return integer(d, type);
  case CONSTANT_CODE_FLOAT: return floating_point(d, type);
  case CONSTANT_CODE_STRING:
  case CONSTANT_CODE_C_STRING:
  case CONSTANT_CODE_DATA: return packed_data(d, type);
  case CONSTANT_CODE_ASM:
  case CONSTANT_CODE_ASM_NO_TYPE_OLD:
  case CONSTANT_CODE_ASM_NO_UNWIND_OLD:
  case CONSTANT_CODE_ASM_NO_DIALECT_OLD: return inline_asm(d, type);
  default: return write_recipe(d, type);
  }
}

// Making recipes up.

static void check_gep(Decoder *d, const Constant *head, const ValueId *operands) {
  d->types.count = 0;
  for (uint32_t i = 0; i < head->operand_count; i++)
    ARRAY_PUSH(d->arena, &d->types, value_type(d->module, NULL, operands[i]));
  if (!types_agree(d,
                   gep_result_type(d->module, head->element_type, operands, d->types.items, d->types.count),
                   head->type))
    bits_fail(&d->in, "the operands of a `getelementptr` do not give its type, %T", head->type);
}

// Adds the operands that the record does not list.
static void complete_operands(Decoder *d, const Recipe *recipe, TypeId type) {
  ValueIdArray *const operands = &d->recipes->operands;
  if (recipe->kind == CONSTANT_EXPR || recipe->kind == CONSTANT_AGGREGATE)
    return;
  const GlobalId global = value_global(operands->items[0]);
  if (recipe->kind == CONSTANT_PTRAUTH) {
    if (recipe->count == 4) // without a deactivation symbol
      ARRAY_PUSH(d->arena, operands, constant_zero(d->module, TY_PTR));
  } else if (!global) {
    bits_fail(&d->in, "a constant has %V where a global is needed", operands->items[0]);
  } else if (recipe->kind == CONSTANT_BLOCK_ADDRESS) {
    if (type !=
        type_pointer(d->module, TY_I8, type_address_space(d->module, global_at(d->module, global)->type)))
      fail_wrong_type(d, "a block address", type);
    ARRAY_PUSH(d->arena, operands, value_make(VALUE_BLOCK, recipe->block));
    ARRAY_PUSH(d->arena, &d->recipes->unchecked, (BlockAddress){global, recipe->block, recipe->pos});
  }
}

static ValueId combine(Decoder *d, const Recipe *recipe, TypeId type) {
  complete_operands(d, recipe, type);
  const ValueIdArray *const operands = &d->recipes->operands;
  if (recipe->kind == CONSTANT_AGGREGATE)
    return constant_aggregate(d->module, type, operands->items, operands->count);
  if (recipe->opcode == OP_BITCAST)
    return lift_constant_bitcast(d->module, operands->items[0], type);
  const Constant head = {.kind = recipe->kind,
                         .opcode = recipe->opcode,
                         .predicate = recipe->predicate,
                         .flags = recipe->flags,
                         .type = type,
                         .element_type = recipe->element_type,
                         .operand_count = operands->count};
  if (recipe->opcode == OP_GETELEMENTPTR)
    check_gep(d, &head, operands->items);
  const bool has_inrange = recipe->inrange.operand || recipe->inrange.start;
  const Str data = {(const char *)&recipe->inrange, has_inrange ? sizeof(InRange) : 0};
  return constant_make(d->module, &head, operands->items, data);
}

static void make_up(Decoder *d, Recipe *recipe, uint32_t depth) {
  ConstantRecipes *const recipes = d->recipes;
  const Ingredient *const ingredients = recipes->ingredients.items;
  if (recipe->started)
    bits_fail(&d->in, "a constant is part of itself");
  extent_include(&(Extent){0}, (Extent){.depth = depth});
  recipe->started = true;
  for (uint32_t i = recipe->first; i < recipe->first + recipe->count; i++) {
    d->in.pos = recipe->pos;
    const ValueId operand = defined_value(d, ingredients[i].number).id;
    if (value_kind(operand) == VALUE_PENDING)
      make_up(d, &recipes->list.items[value_index(operand)], depth + 1);
  }
  d->in.pos = recipe->pos;
  recipes->operands.count = 0;
  for (uint32_t i = recipe->first; i < recipe->first + recipe->count; i++) {
    const TypedValue operand = constant_numbered(d, ingredients[i].number);
    if (ingredients[i].type)
      check_type(d, operand.type, ingredients[i].type);
    ARRAY_PUSH(d->arena, &recipes->operands, operand.id);
  }
  TypedValue *const value = &d->values.items[recipe->index];
  value->id = combine(d, recipe, recipe->widens ? compare_result_type(d->module, value->type) : value->type);
  if (recipe->widens)
    value->id = constant_cast(d->module, OP_SEXT, value->id, value->type);
}

TypedValue constant_numbered(const Decoder *d, uint64_t number) {
  const TypedValue value = defined_value(d, number);
  if (!value_is_constant(value.id) || constant_kind(d->module, value.id) == CONSTANT_ASM)
    bits_fail(&d->in, "value %U is used as a constant, but is none", number);
  return value;
}

void check_block_addresses(Decoder *d) {
  for (uint32_t i = 0; d->recipes && i < d->recipes->unchecked.count; i++) {
    const BlockAddress address = d->recipes->unchecked.items[i];
    const Global *const function = global_at(d->module, address.function);
    d->in.pos = address.pos;
    if (!(function->flags & GLOBAL_HAS_BODY) ||
        address.block >= d->tables->bodies.items[function->body_start].block_count)
      bits_fail(&d->in, "a block address names block %u of %G, which has no such block", address.block,
                address.function);
  }
}

void decode_constants(Decoder *d, BlockSpan block) {
  if (!d->recipes)
    d->recipes = ARENA_NEW(d->arena, ConstantRecipes, 1);
  ConstantRecipes *const recipes = d->recipes;
  recipes->list.count = recipes->ingredients.count = 0;
  if (d->body)
    recipes->unchecked.count = 0;
  const BlockFrame outer = bits_enter(&d->in, block);
  TypeId type = TY_I32;
  while (bits_next_record(&d->in)) {
    if (d->in.code != CONSTANT_CODE_SET_TYPE)
      define_value(d, decode_constant(d, type), type);
    else if ((type = take_value_type(d)) == TY_LABEL)
      fail_wrong_type(d, "a constant", type);
    check_rest_is_zero(d);
  }
  for (uint32_t i = 0; i < recipes->list.count; i++) {
    if (!recipes->list.items[i].started)
      make_up(d, &recipes->list.items[i], 0);
  }
  if (d->body)
    check_block_addresses(d);
  bits_leave(&d->in, &outer);
}
