// The string attributes of functions that LLVM 23 spells otherwise. It upgrades them as it reads a module.
#include "convert/properties.h"

#include "convert/steps.h"

#define NO_OUTLINE STR("nooutline")
#define UNIFORM_SIZE STR("uniform-work-group-size")

// The general one, and the one for `float`.
static const char denormal_keys[2][24] = {"denormal-fp-math", "denormal-fp-math-f32"};
static const char denormal_words[][16] = {[DENORMAL_IEEE] = "ieee",
                                          [DENORMAL_PRESERVE_SIGN] = "preserve-sign",
                                          [DENORMAL_POSITIVE_ZERO] = "positive-zero",
                                          [DENORMAL_DYNAMIC] = "dynamic"};
enum { NO_MODE = COUNT_OF(denormal_words) };

static uint32_t denormal_mode(Str word, uint32_t if_empty) {
  uint32_t mode = 0;
  while (mode < NO_MODE && !str_is(word, denormal_words[mode]))
    mode++;
  return word.size ? mode : if_empty;
}

// A string that is no pair of modes stays what it is.
static AttrSetId denormal_strings_to_keyword(const Conversion *conversion, AttrSetId id) {
  const AttrSetId before = id;
  uint64_t pairs[2] = {0};
  for (uint32_t i = 0; i < 2; i++) {
    Str value = string_in(conversion, id, str_of(denormal_keys[i]));
    pairs[i] = pairs[0];
    if (!value.data)
      continue;
    const uint32_t results = denormal_mode(str_split(&value, ','), DENORMAL_IEEE);
    const uint32_t operands = denormal_mode(value, results);
    if (results != NO_MODE && operands != NO_MODE) {
      pairs[i] = results | operands << 2;
      id = without_string(conversion, id, str_of(denormal_keys[i]));
    }
  }
  const Attr keyword = {ATTR_DENORMAL_FPENV, .number = pairs[0] | pairs[1] << 4};
  return id == before ? id : attr_set_with(conversion->module, id, keyword);
}

static AttrSetId with_denormal_string(const Conversion *conversion, AttrSetId id, uint32_t key,
                                      uint64_t pair) {
  Buffer value = {.arena = conversion->arena};
  put_text(&value, denormal_words[pair & 3]);
  put_char(&value, ',');
  put_text(&value, denormal_words[pair >> 2 & 3]);
  return with_string(conversion, id, str_of(denormal_keys[key]), buffer_str(&value));
}

AttrSetId convert_denormal_modes(const Conversion *conversion, AttrSetId id) {
  if (target_in(conversion, WITH_DENORMAL_KEYWORD))
    return denormal_strings_to_keyword(conversion, id);
  const Attr *const keyword = attr_set_find(attr_set_at(conversion->module, id), ATTR_DENORMAL_FPENV);
  if (!keyword)
    return id;
  const uint64_t general = keyword->number & 15;
  const uint64_t for_float = keyword->number >> 4;
  id = attr_set_without(conversion->module, id, ATTR_DENORMAL_FPENV);
  id = general ? with_denormal_string(conversion, id, 0, general) : id;
  return for_float != general ? with_denormal_string(conversion, id, 1, for_float) : id;
}

AttrSetId convert_outlining_ban(const Conversion *conversion, AttrSetId id) {
  const Module *const module = conversion->module;
  if (target_in(conversion, attr_info[ATTR_NOOUTLINE].accepted))
    return string_in(conversion, id, NO_OUTLINE).data
               ? attr_set_with(module, without_string(conversion, id, NO_OUTLINE),
                               (Attr){.kind = ATTR_NOOUTLINE})
               : id;
  return attr_set_has(attr_set_at(module, id), ATTR_NOOUTLINE)
             ? with_string(conversion, attr_set_without(module, id, ATTR_NOOUTLINE), NO_OUTLINE, STR(""))
             : id;
}

// Once it was true or false. Now it holds by being there, whatever its value.
static AttrSetId convert_uniform_size(const Conversion *conversion, AttrSetId id) {
  const Str value = string_in(conversion, id, UNIFORM_SIZE);
  if (!target_in(conversion, WITH_BARE_UNIFORM_SIZE))
    return value.data && !value.size ? with_string(conversion, id, UNIFORM_SIZE, STR("true")) : id;
  if (!value.size)
    return id;
  return str_is(value, "true") ? with_string(conversion, id, UNIFORM_SIZE, STR(""))
                               : without_string(conversion, id, UNIFORM_SIZE);
}

static AttrSetId respell(Conversion *conversion, Global *function, AttrSetId attrs, void *context) {
  (void)function;
  DenseMap *const done = context;
  if (!dense_get(done, attrs)) {
    const AttrSetId id = convert_outlining_ban(conversion, convert_denormal_modes(conversion, attrs));
    *dense_slot(conversion->arena, done, attrs) = convert_uniform_size(conversion, id) + 1U;
  }
  return (AttrSetId)(dense_get(done, attrs) - 1);
}

void respell_function_strings(Conversion *conversion) {
  if (target_in(conversion, WITH_DENORMAL_KEYWORD) || back_end_leaves(conversion, WITH_DENORMAL_KEYWORD) ||
      conversion_leaves(conversion, WITH_DENORMAL_KEYWORD))
    convert_each_function(conversion, respell, &(DenseMap){0});
}
