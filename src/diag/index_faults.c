#include "diag/index_faults.h"

#include "ir/typing.h"

static _Noreturn void fail(Findings *findings, Pos pos, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  report_with(findings, RULE_RESULT_TYPE, ALL_RELEASES, site_at(pos), format, arguments);
  va_end(arguments);
  guard_fail();
}

void fail_in_gep(Findings *findings, Pos pos, TypeId source, const ValueId *operands, const TypeId *types,
                 uint32_t count) {
  if (!type_is_pointer(findings->module, type_scalar(findings->module, types[0])))
    fail(findings, pos, "getelementptr needs a pointer, but its operand is %T", types[0]);
  uint32_t i = 2;
  for (TypeId next = TY_NONE; i + 1 < count && (next = gep_step(findings->module, source, operands[i])); i++)
    source = next;
  const Type *const type = type_at(findings->module, source);
  if (type->kind != TYPE_STRUCT)
    fail(findings, pos, "index %u of getelementptr goes into %T, which has no parts", i, source);
  if (type->flags & TYPE_OPAQUE)
    fail(findings, pos, "index %u of getelementptr goes into %T, which is opaque", i, source);
  fail(findings, pos, "index %u of getelementptr goes into %T, so it must be an i32 constant below %u", i,
       source, type->member_count);
}

void fail_in_indices(Findings *findings, Pos pos, TypeId aggregate) {
  fail(findings, pos, "these indices select nothing in %T", aggregate);
}
