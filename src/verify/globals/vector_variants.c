// Names in the vector function ABI: _ZGV ISA MASK LENGTH PARAMETER... _ SCALAR-NAME [(VECTOR-NAME)]
#include "verify/code.h"

static bool take_one_of(Str *text, const char *letters) {
  if (!text->size || !text->data[0] || !strchr(letters, text->data[0]))
    return false;
  *text = str_after(*text, 1);
  return true;
}

static bool take_number(Str *text, uint64_t *number) { return str_to_u64(str_take_digits(text), number); }

// A vector, a uniform value, or a linear one with a step; then perhaps an alignment.
static bool take_parameter(Str *text) {
  uint64_t number = 0;
  if (take_one_of(text, "lRLU")) {
    const bool step_is_parameter = take_one_of(text, "s");
    if (!step_is_parameter)
      take_one_of(text, "n");
    if (!take_number(text, &number) && step_is_parameter)
      return false;
  } else if (!take_one_of(text, "vu")) {
    return false;
  }
  return !take_one_of(text, "a") || (take_number(text, &number) && is_power_of_two(number));
}

bool is_vector_variant_name(Str name, uint32_t parameter_count) {
  if (!str_consume(&name, STR("_ZGV")) || !name.size)
    return false;
  const bool internal = str_consume(&name, STR("_LLVM_"));
  const bool scalable = !internal && take_one_of(&name, "sr");
  if (!internal && !scalable)
    name = str_after(name, 1);
  uint64_t length = 0;
  if (!take_one_of(&name, "MN") ||
      !((scalable && take_one_of(&name, "x")) || (take_number(&name, &length) && length)))
    return false;
  for (uint32_t i = 0; i < parameter_count; i++) {
    if (!take_parameter(&name))
      return false;
  }
  if (!parameter_count || !take_one_of(&name, "_"))
    return false;
  const Str whole = name;
  const Str scalar_name = str_split(&name, '(');
  if (scalar_name.size == whole.size)
    return scalar_name.size && !internal;
  return scalar_name.size && name.size > 1 && str_ends_with(name, STR(")"));
}
