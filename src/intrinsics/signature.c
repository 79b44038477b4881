#include "intrinsics/signature.h"

// A signature cut into the starts of its types.
typedef struct Parts {
  const char *result;
  const char *params[SIGNATURE_PARAM_LIMIT];
  uint32_t param_count;
  bool variadic;
} Parts;

// Turns the text of one type after another into types. One that cannot be made is TY_NONE.
typedef struct Builder {
  const Module *module;
  const char *at;
  const Overloads *overloads;
  uint32_t next_place;
} Builder;

static bool ends_signature(char c) { return c == ';' || !c; }
static bool opens_place(char c) { return c && strchr("*IFVPUYJLRjl", c); }

static const char *skip_word(const char *at) {
  for (uint32_t depth = 0; !ends_signature(*at) && (depth || (*at != ' ' && *at != '}')); at++)
    depth += (uint32_t)((*at == '{') - (*at == '}'));
  return at;
}

static const char *skip_mark(const char *at) {
  at += *at == '!';
  return *at == '[' ? strchr(at, ')') + 1 : at;
}

static void split(const char *signature, Parts *parts) {
  parts->result = signature;
  parts->param_count = 0;
  parts->variadic = false;
  for (const char *at = skip_word(signature); *at++ == ' '; at = skip_word(at)) {
    if (*at == '.')
      parts->variadic = true;
    else
      parts->params[parts->param_count++] = at;
  }
}

static uint64_t read_number(const char **at) {
  uint64_t number = 0;
  for (; is_digit(**at); ++*at)
    number = number * 10 + (uint64_t)(**at - '0');
  return number;
}

static int64_t read_signed(const char **at) {
  const bool negative = **at == '-';
  *at += negative;
  const int64_t size = (int64_t)read_number(at);
  return negative ? -size : size;
}

uint64_t signature_immediates(const char *signature) {
  uint64_t immediates = 0;
  uint32_t param = 0;
  for (const char *at = skip_word(signature); *at++ == ' '; at = skip_word(at))
    immediates |= (uint64_t)(*at == '!') << param++;
  return immediates;
}

bool signature_bounds(const char *signature, uint32_t param, int64_t *start, int64_t *end) {
  Parts parts;
  split(signature, &parts);
  if (param >= parts.param_count || parts.params[param][0] != '!' || parts.params[param][1] != '[')
    return false;
  const char *at = parts.params[param] + 2;
  *start = read_signed(&at);
  at++;
  *end = read_signed(&at);
  return true;
}

// Derived types.

static TypeId integer_or_none(const Module *module, uint64_t bits) {
  return bits && bits <= INTEGER_BITS_LIMIT ? type_integer(module, (uint32_t)bits) : TY_NONE;
}

static TypeId shaped_or_none(const Module *module, TypeId shape, TypeId scalar) {
  return shape && scalar ? type_shaped_like(module, shape, scalar) : TY_NONE;
}

static TypeId vector_element(const Module *module, TypeId type) {
  return type_is_vector(module, type) ? type_at(module, type)->element : TY_NONE;
}

static TypeId widened(const Module *module, TypeId type) {
  const Type *const scalar = type_at(module, type_scalar(module, type));
  return shaped_or_none(module, type,
                        integer_or_none(module, scalar->kind == TYPE_INTEGER ? scalar->size * 2 : 0));
}

static TypeId narrowed(const Module *module, TypeId type) {
  const TypeId element = vector_element(module, type);
  if (element == TY_DOUBLE || element == TY_FLOAT)
    return type_shaped_like(module, type, element == TY_DOUBLE ? TY_FLOAT : TY_HALF);
  const Type *const scalar = type_at(module, type_scalar(module, type));
  return shaped_or_none(module, type,
                        integer_or_none(module, scalar->kind == TYPE_INTEGER ? scalar->size / 2 : 0));
}

static TypeId resized(const Module *module, TypeId id, uint32_t times, uint32_t divided_by) {
  const Type *const type = type_at(module, id);
  const uint64_t length = type->size * times / divided_by;
  if (type->kind != TYPE_VECTOR || !length || length > UINT32_MAX || type->size % divided_by)
    return TY_NONE;
  return type_vector(module, type->element, (uint32_t)length, type->flags & TYPE_SCALABLE);
}

static TypeId subdivided(const Module *module, TypeId type) {
  return resized(module, narrowed(module, type), 2, 1);
}

static TypeId as_integers(const Module *module, TypeId type) {
  const uint64_t bits = type_primitive_bits(module, vector_element(module, type));
  return shaped_or_none(module, type, integer_or_none(module, bits));
}

static TypeId pointer_to_element(const Module *module, TypeId vector, uint32_t address_space) {
  const TypeId element = vector_element(module, vector);
  return element ? type_pointer(module, element, address_space) : TY_NONE;
}

// Building.

static TypeId build(Builder *builder);

static TypeId place_type(const Builder *builder, uint32_t place) {
  return place < builder->overloads->count ? builder->overloads->types[place] : TY_NONE;
}

static uint32_t read_digit(Builder *builder) { return (uint32_t)(*builder->at++ - '0'); }

static TypeId build_derived(Builder *builder, char letter) {
  const Module *const module = builder->module;
  const TypeId from = place_type(builder, read_digit(builder));
  switch (letter) {
  case 'E': return vector_element(module, from);
  case 'T': return pointer_to_element(module, from, 0);
  case 'S': return shaped_or_none(module, from, build(builder));
  case 'W': return widened(module, from);
  case 'N': return narrowed(module, from);
  case 'B': return as_integers(module, from);
  case 'H': return resized(module, from, 1, read_digit(builder));
  case 'D': return subdivided(module, from);
  case 'G': return subdivided(module, subdivided(module, from));
  default: return from;
  }
}

// Only the address space of such a pointer is open.
static TypeId build_open_pointer(Builder *builder, TypeId given, bool is_vector) {
  const Module *const module = builder->module;
  const TypeId from = place_type(builder, read_digit(builder));
  const bool is_pointer = type_is_pointer(module, type_scalar(module, given));
  const TypeId pointer = pointer_to_element(module, from, is_pointer ? type_address_space(module, given) : 0);
  return is_vector ? shaped_or_none(module, from, pointer) : pointer;
}

static TypeId build_open(Builder *builder, char letter) {
  const Module *const module = builder->module;
  const TypeId given = place_type(builder, builder->next_place++);
  switch (letter) {
  case 'I': return type_is_integer(module, type_scalar(module, given)) ? given : TY_NONE;
  case 'F': return type_is_float(type_scalar(module, given)) ? given : TY_NONE;
  case 'V': return type_is_vector(module, given) ? given : TY_NONE;
  case 'P': return type_is_pointer(module, given) ? given : TY_NONE;
  case 'J': return type_is_integer(module, vector_element(module, given)) ? given : TY_NONE;
  case 'L': return type_is_float(vector_element(module, given)) ? given : TY_NONE;
  case 'R': return type_is_pointer(module, vector_element(module, given)) ? given : TY_NONE;
  case 'j': return type_is_integer(module, given) ? given : TY_NONE;
  case 'l': return type_is_float(given) ? given : TY_NONE;
  case '*': return given;
  default: return build_open_pointer(builder, given, letter == 'Y');
  }
}

static TypeId build_pointer(Builder *builder) {
  const uint32_t address_space = (uint32_t)read_number(&builder->at);
  TypeId pointee = TY_I8;
  if (*builder->at == '(') {
    builder->at++;
    pointee = build(builder);
    builder->at++;
  }
  return type_pointer(builder->module, pointee, address_space);
}

static TypeId build_vector(Builder *builder, bool scalable) {
  const uint32_t length = (uint32_t)read_number(&builder->at);
  return type_vector(builder->module, build(builder), length, scalable);
}

static TypeId build_struct(Builder *builder) {
  TypeId members[4 * SIGNATURE_PARAM_LIMIT];
  uint32_t count = 0;
  bool complete = true;
  for (; *builder->at != '}'; builder->at += *builder->at == ' ') {
    members[count] = build(builder);
    complete &= members[count++] != TY_NONE;
  }
  builder->at++;
  return complete ? type_struct(builder->module, members, count, false) : TY_NONE;
}

static TypeId target_type_named(const Module *module, Str name) {
  return type_target(module, module_intern(module, name), NULL, 0, NULL, 0);
}

static TypeId build(Builder *builder) {
  static const uint8_t simple[128] = {
      ['v'] = TY_VOID,   ['h'] = TY_HALF,     ['b'] = TY_BFLOAT,  ['f'] = TY_FLOAT,
      ['d'] = TY_DOUBLE, ['k'] = TY_X86_FP80, ['q'] = TY_FP128,   ['Q'] = TY_PPC_FP128,
      ['t'] = TY_TOKEN,  ['m'] = TY_METADATA, ['X'] = TY_X86_MMX, ['A'] = TY_X86_AMX};
  const Module *const module = builder->module;
  const char letter = *builder->at++;
  switch (letter) {
  case 'i': return type_integer(module, (uint32_t)read_number(&builder->at));
  case 'p': return build_pointer(builder);
  case '<':
  case 'x': return build_vector(builder, letter == 'x');
  case '{': return build_struct(builder);
  case 'c': return target_type_named(module, STR("aarch64.svcount"));
  case 'e': return target_type_named(module, STR("wasm.externref"));
  case 'u': return target_type_named(module, STR("wasm.funcref"));
  default: break;
  }
  if (simple[(uint8_t)letter])
    return (TypeId)simple[(uint8_t)letter];
  return opens_place(letter) ? build_open(builder, letter) : build_derived(builder, letter);
}

static TypeId build_at(Builder *builder, const char *text) {
  builder->at = skip_mark(text);
  return build(builder);
}

TypeId signature_type(const Module *module, const char *signature, const Overloads *overloads) {
  Parts parts;
  split(signature, &parts);
  Builder builder = {.module = module, .overloads = overloads};
  const TypeId result = build_at(&builder, parts.result);
  TypeId params[SIGNATURE_PARAM_LIMIT];
  for (uint32_t i = 0; i < parts.param_count; i++) {
    params[i] = build_at(&builder, parts.params[i]);
    if (!params[i])
      return TY_NONE;
  }
  if (!result || builder.next_place != overloads->count)
    return TY_NONE;
  return type_function(module, result, params, parts.param_count, parts.variadic);
}

// Matching.

static void fill_place(Overloads *overloads, const char *text, TypeId type) {
  if (opens_place(*skip_mark(text)))
    overloads->types[overloads->count++] = type;
}

static void fill_places(const Module *module, const Parts *parts, const Type *function,
                        Overloads *overloads) {
  overloads->count = 0;
  fill_place(overloads, parts->result, function->element);
  if (*parts->result == '{') {
    const bool is_struct = type_kind(module, function->element) == TYPE_STRUCT;
    uint32_t index = 0;
    for (const char *at = parts->result; *at++ != '}'; at = skip_word(at))
      fill_place(overloads, at, is_struct ? type_element_at(module, function->element, index++) : TY_NONE);
  }
  for (uint32_t i = 0; i < parts->param_count; i++)
    fill_place(overloads, parts->params[i], function->members[i]);
}

static bool same_type(const Module *module, TypeId expected, TypeId found, Pointees pointees) {
  if (expected == found || pointees == POINTEES_COMPARED)
    return expected == found;
  const Type *const a = type_at(module, expected);
  const Type *const b = type_at(module, found);
  if (a->kind != b->kind || a->size != b->size || a->flags != b->flags)
    return false;
  return a->kind == TYPE_POINTER ||
         (a->kind == TYPE_VECTOR && same_type(module, a->element, b->element, pointees));
}

static bool same_members(const Module *module, TypeId expected, TypeId found, Pointees pointees) {
  const Type *const a = type_at(module, expected);
  const Type *const b = type_at(module, found);
  bool same = a->kind == TYPE_STRUCT && b->kind == TYPE_STRUCT && a->member_count == b->member_count;
  for (uint32_t i = 0; same && i < a->member_count; i++)
    same = same_type(module, a->members[i], b->members[i], pointees);
  return same;
}

static Mismatch mismatch_at(MismatchKind kind, uint32_t index, TypeId expected, const char *text) {
  Mismatch mismatch = {kind, index, .expected = expected};
  switch (*skip_mark(text)) {
  case 'I': mismatch.wanted = "an integer or a vector of integers"; break;
  case 'F': mismatch.wanted = "a floating-point type or a vector of one"; break;
  case 'V': mismatch.wanted = "a vector"; break;
  case 'P': mismatch.wanted = "a pointer"; break;
  case 'J': mismatch.wanted = "a vector of integers"; break;
  case 'L': mismatch.wanted = "a vector of floating-point numbers"; break;
  case 'R': mismatch.wanted = "a vector of pointers"; break;
  case 'j': mismatch.wanted = "an integer"; break;
  case 'l': mismatch.wanted = "a floating-point type"; break;
  case '{': mismatch.wanted = "a struct whose members fit the other types"; break;
  default: mismatch.wanted = "a type that follows from the others, and these lead to none";
  }
  return mismatch;
}

// A type that is derived from a wrong one is not the fault, so a wrong open place comes first.
static void keep_better(Mismatch *best, bool *best_is_open, Mismatch other, const char *text) {
  const bool is_open = opens_place(*skip_mark(text));
  if (best->kind && (*best_is_open || !is_open))
    return;
  *best = other;
  *best_is_open = is_open;
}

Mismatch signature_match(const Module *module, const char *signature, TypeId type, Pointees pointees,
                         Overloads *overloads) {
  const Type *const function = type_at(module, type);
  Parts parts;
  split(signature, &parts);
  if (function->member_count != parts.param_count || !!(function->flags & TYPE_VARIADIC) != parts.variadic)
    return (Mismatch){MISMATCH_COUNT, parts.param_count, .variadic = parts.variadic};
  fill_places(module, &parts, function, overloads);

  Builder builder = {.module = module, .overloads = overloads};
  Mismatch best = {0};
  bool best_is_open = false;
  const TypeId result = build_at(&builder, parts.result);
  if (!(*parts.result == '{' ? same_members : same_type)(module, result, function->element, pointees))
    keep_better(&best, &best_is_open, mismatch_at(MISMATCH_RESULT, 0, result, parts.result), parts.result);
  for (uint32_t i = 0; i < parts.param_count; i++) {
    const TypeId param = build_at(&builder, parts.params[i]);
    if (!same_type(module, param, function->members[i], pointees))
      keep_better(&best, &best_is_open, mismatch_at(MISMATCH_PARAM, i, param, parts.params[i]),
                  parts.params[i]);
  }
  return best;
}
