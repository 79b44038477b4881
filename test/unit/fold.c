// Folding gives what LLVM's own folder does at the edges of each operation, and leaves addresses alone.
#include "unit.h"

#include "edit/fold.h"

typedef struct Number {
  TypeId type;
  uint64_t bits;
} Number;

typedef struct Case {
  Opcode opcode;
  uint32_t predicate;
  Number left;
  Number right; // without a type for a cast
  Number result;
  bool poison;
} Case;

// clang-format off
static const Case cases[] = {
    {OP_ADD, 0, {TY_I8, 200}, {TY_I8, 100}, {TY_I8, 44}, false},
    {OP_MUL, 0, {TY_I64, 1ULL << 63}, {TY_I64, 3}, {TY_I64, 1ULL << 63}, false},
    {OP_UDIV, 0, {TY_I8, 0xF9}, {TY_I8, 2}, {TY_I8, 124}, false},
    {OP_SDIV, 0, {TY_I8, 0xF9}, {TY_I8, 2}, {TY_I8, 0xFD}, false},
    {OP_SREM, 0, {TY_I8, 0xF9}, {TY_I8, 2}, {TY_I8, 0xFF}, false},
    {OP_UREM, 0, {TY_I32, 1}, {TY_I32, 0}, {TY_I32, 0}, true},
    {OP_SDIV, 0, {TY_I64, 1ULL << 63}, {TY_I64, UINT64_MAX}, {TY_I64, 0}, true},
    {OP_LSHR, 0, {TY_I16, 0x8000}, {TY_I16, 15}, {TY_I16, 1}, false},
    {OP_ASHR, 0, {TY_I16, 0x8000}, {TY_I16, 15}, {TY_I16, 0xFFFF}, false},
    {OP_SHL, 0, {TY_I16, 1}, {TY_I16, 16}, {TY_I16, 0}, true},
    {OP_ICMP, ICMP_ULT, {TY_I8, 1}, {TY_I8, 0xFF}, {TY_I1, 1}, false},
    {OP_ICMP, ICMP_SLT, {TY_I8, 1}, {TY_I8, 0xFF}, {TY_I1, 0}, false},
    {OP_ICMP, ICMP_SGE, {TY_I8, 5}, {TY_I8, 5}, {TY_I1, 1}, false},
    {OP_FCMP, FCMP_UNE, {TY_FLOAT, 0x7FC00000}, {TY_FLOAT, 0x7FC00000}, {TY_I1, 1}, false},
    {OP_FCMP, FCMP_OEQ, {TY_FLOAT, 0x80000000}, {TY_FLOAT, 0}, {TY_I1, 1}, false},
    {OP_FDIV, 0, {TY_DOUBLE, 0}, {TY_DOUBLE, 0}, {TY_DOUBLE, 0x7FF8000000000000}, false},
    {OP_FREM, 0, {TY_FLOAT, 0xC0F00000}, {TY_FLOAT, 0x40000000}, {TY_FLOAT, 0xBFC00000}, false}, // -7.5 % 2
    {OP_FREM, 0, {TY_DOUBLE, 0x7FE0000000000000}, {TY_DOUBLE, 0x4008000000000000}, {TY_DOUBLE, 1ULL << 62}, false},
    {OP_ZEXT, 0, {TY_I1, 1}, {0}, {TY_I32, 1}, false},
    {OP_SEXT, 0, {TY_I1, 1}, {0}, {TY_I32, UINT32_MAX}, false},
    {OP_FPTOUI, 0, {TY_FLOAT, 0x5F000000}, {0}, {TY_I64, 1ULL << 63}, false},
    {OP_FPTOSI, 0, {TY_FLOAT, 0x5F000000}, {0}, {TY_I64, 0}, true},
    {OP_FPTOSI, 0, {TY_FLOAT, 0xC3008000}, {0}, {TY_I8, 0x80}, false}, // -128.5
    {OP_UITOFP, 0, {TY_I64, 0x8000008000000001}, {0}, {TY_FLOAT, 0x5F000001}, false}, // one rounding, not two
    {OP_BITCAST, 0, {TY_I32, 0xBF800000}, {0}, {TY_FLOAT, 0xBF800000}, false},
};
// clang-format on

static ValueId make(const Module *module, Number number) {
  return type_is_float(number.type) ? constant_float(module, number.type, (FloatBits){number.bits, 0})
                                    : constant_int(module, number.type, (int64_t)number.bits);
}

static ValueId binary(const Module *module, Opcode opcode, ValueId left, ValueId right) {
  const Constant head = {.opcode = (uint8_t)opcode, .type = constant_type(module, left), .operand_count = 2};
  return fold_or_make(module, &head, (const ValueId[]){left, right});
}

GUARDED_TEST(numbers_fold) {
  Module *const module = ARENA_NEW(arena, Module, 1);
  module_init(module);
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    const Case *const test = &cases[i];
    const Constant head = {.opcode = (uint8_t)test->opcode,
                           .predicate = (uint16_t)test->predicate,
                           .type = test->result.type,
                           .operand_count = test->right.type ? 2 : 1};
    const ValueId operands[] = {make(module, test->left),
                                test->right.type ? make(module, test->right) : VALUE_NONE};
    const ValueId expected = test->poison ? constant_poison(module, head.type) : make(module, test->result);
    if (fold_operation(module, &head, operands) != expected)
      fail_msg("case %zu, of %s", i, opcode_info[test->opcode].keyword);
  }
  module_free(module);
}

GUARDED_TEST(vectors_fold_by_lanes) {
  Module *const module = ARENA_NEW(arena, Module, 1);
  module_init(module);
  const TypeId pair = type_vector(module, TY_I8, 2, false);
  const ValueId quotient = binary(module, OP_UDIV, constant_packed(module, pair, STR("\x09\x08")),
                                  constant_packed(module, pair, STR("\x03\x02")));
  assert_int_equal(quotient, constant_packed(module, pair, STR("\x03\x04")));
  module_free(module);
}

GUARDED_TEST(addresses_stay_and_limit_the_releases) {
  Module *const module = ARENA_NEW(arena, Module, 1);
  module_init(module);
  const GlobalId global = module_add_global(module, GLOBAL_VARIABLE, STR_EMPTY);
  global_at(module, global)->type = TY_PTR;
  const ValueId address = fold_cast(module, OP_PTRTOINT, global_value(global), TY_I64);
  const ValueId sum =
      binary(module, OP_ADD, binary(module, OP_AND, address, constant_int(module, TY_I64, 7)), address);
  Folder folder = {.module = module, .arena = arena};
  assert_int_equal(fold_constant(&folder, sum), sum);
  assert_int_equal(fold_releases(&folder, sum), UNTIL(17));
  assert_int_equal(fold_find_lacking(&folder, sum, ONLY(18))->opcode, OP_AND);
  assert_null(fold_find_lacking(&folder, sum, ONLY(17)));
  module_free(module);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(numbers_fold),
      cmocka_unit_test(vectors_fold_by_lanes),
      cmocka_unit_test(addresses_stay_and_limit_the_releases),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
