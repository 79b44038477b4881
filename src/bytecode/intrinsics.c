// Telling the old intrinsics, and declaring those that replace them.
#include "bytecode/intrinsics.h"

// The first row that fits decides. An empty prototype fits any.
static const OldIntrinsic with_held_lists[] = {
    {"va_start", "vp", AS_HELD_LIST, "", ""},
    {"va_copy", "vpx", AS_HELD_COPY, "", ""},
    {"va_end", "vp", AS_NOTHING, "", ""},
};

static const OldIntrinsic with_value_lists[] = {
    {"va_end", "vx", AS_NOTHING, "", ""},
};

static const OldIntrinsic with_any_lists[] = {
    {"va_start", "x", AS_NEW_LIST, "", ""},
    {"va_start", "vp", AS_INTRINSIC, "vp", "llvm.va_start"},
    {"va_copy", "xx", AS_OPERAND, "", ""},
    {"va_copy", "vpp", AS_INTRINSIC, "vpp", "llvm.va_copy"},
    {"va_end", "vp", AS_INTRINSIC, "vp", "llvm.va_end"},
    {"memcpy", "?ppii", AS_TRANSFER, "vpps0", "llvm.memcpy.*.*.%"},
    {"memmove", "?ppii", AS_TRANSFER, "vpps0", "llvm.memmove.*.*.%"},
    {"memset", "?piii", AS_TRANSFER, "vpcs0", "llvm.memset.*.%"},
    {"isunordered", "bff", AS_UNORDERED, "", ""},
    {"sqrt", "ff", AS_INTRINSIC, "ss", "llvm.sqrt.%"},
    {"powi", "ffi", AS_INTRINSIC, "ssw", "llvm.powi.%.i32"},
    {"bswap", "cc", AS_OPERAND, "", ""},
    {"bswap", "ii", AS_INTRINSIC, "ss", "llvm.bswap.%"},
    {"ctpop", "ii", AS_INTRINSIC, "ss", "llvm.ctpop.%"},
    {"ctlz", "ii", AS_INTRINSIC, "ss0", "llvm.ctlz.%"},
    {"cttz", "ii", AS_INTRINSIC, "ss0", "llvm.cttz.%"},
    {"returnaddress", "pi", AS_INTRINSIC, "pw", "llvm.returnaddress"},
    {"frameaddress", "pi", AS_INTRINSIC, "pw", "llvm.frameaddress.*"},
    {"stacksave", "p", AS_INTRINSIC, "p", "llvm.stacksave"},
    {"stackrestore", "vp", AS_INTRINSIC, "vp", "llvm.stackrestore"},
    {"pcmarker", "vi", AS_INTRINSIC, "vw", "llvm.pcmarker"},
    {"readcyclecounter", "i", AS_INTRINSIC, "l", "llvm.readcyclecounter"},
    {"prefetch", "vpii", AS_INTRINSIC, "vpww1", "llvm.prefetch.*"},
    {"gcroot", "vpp", AS_ROOT, "vPp", "llvm.gcroot"},
    {"gcread", "pp", AS_LOAD, "", ""},
    {"gcread", "ppp", AS_LOAD, "", ""},
    {"gcwrite", "vpp", AS_STORE, "", ""},
    {"gcwrite", "vppp", AS_STORE, "", ""},
    {"readio", "xp", AS_VOLATILE_LOAD, "", ""},
    {"writeio", "vxp", AS_VOLATILE_STORE, "", ""},
    {"dbg.stoppoint", "", AS_DEBUG_INFO, "", ""},
    {"dbg.func.start", "", AS_DEBUG_INFO, "", ""},
    {"dbg.region.start", "", AS_DEBUG_INFO, "", ""},
    {"dbg.region.end", "", AS_DEBUG_INFO, "", ""},
    {"dbg.declare", "", AS_DEBUG_INFO, "", ""},
};

bool returns_twice(Str name) { return str_is(name, "setjmp") || str_is(name, "sigsetjmp"); }

static bool is_c_function(Str name) {
  return returns_twice(name) || str_is(name, "longjmp") || str_is(name, "siglongjmp");
}

static bool fits_letter(OldKind kind, char letter) {
  switch (letter) {
  case 'v': return kind == KIND_VOID;
  case 'b': return kind == KIND_BOOL;
  case 'c': return kind == KIND_UBYTE || kind == KIND_SBYTE;
  case 'i': return kind_is_integer(kind) && kind != KIND_BOOL;
  case 'f': return kind_is_float(kind);
  case 'p': return kind == KIND_POINTER;
  case 'x': return kind_is_scalar(kind);
  default: return kind == KIND_VOID || kind == KIND_POINTER;
  }
}

// Floating-point parts must be of one type, since nothing converts between them.
static bool fits_prototype(const BytecodeDecoder *d, OldTypeId signature, const char *prototype) {
  const uint32_t count = old_type(d, signature)->part_count;
  if (!*prototype)
    return fits_letter(kind_of(d, part_of(d, signature, 0)), '?');
  bool fits = strlen(prototype) == count;
  for (uint32_t i = 0; fits && i < count; i++) {
    const OldKind kind = kind_of(d, part_of(d, signature, i));
    fits = fits_letter(kind, prototype[i]) &&
           (prototype[i] != 'f' || kind == kind_of(d, part_of(d, signature, 1)));
  }
  return fits;
}

// From LLVM 1.7 on, a name ends in the type that its prototype gives as well.
static bool fits_name(Str name, const char *stem) {
  uint64_t bits = 0;
  if (!str_consume(&name, str_of(stem)))
    return false;
  return !name.size ||
         ((str_consume(&name, STR(".i")) || str_consume(&name, STR(".f"))) && str_to_u64(name, &bits));
}

static const OldIntrinsic *find_row(const BytecodeDecoder *d, const OldGlobal *function,
                                    const OldIntrinsic *rows, size_t count) {
  Str name = function->name;
  if (function->kind != GLOBAL_FUNCTION || function->defined || !str_consume(&name, STR("llvm.")))
    return NULL;
  for (size_t i = 0; i < count; i++) {
    if (fits_name(name, rows[i].name) && fits_prototype(d, part_of(d, function->type, 0), rows[i].prototype))
      return &rows[i];
  }
  return NULL;
}

// llvm.va_end of a plain sbyte* looks like that of an address, but the other two functions do not.
static bool has_value_lists(const BytecodeDecoder *d) {
  bool found = !has(d, GLOBAL_FLAGS);
  for (uint32_t i = 0; !found && i < d->source->globals.count; i++) {
    const OldIntrinsic *const row =
        find_row(d, &d->source->globals.items[i], with_any_lists, COUNT_OF(with_any_lists));
    found = row && str_starts_with(str_of(row->name), STR("va_")) && row->lifting != AS_INTRINSIC;
  }
  return found;
}

static void give_plain_name(const BytecodeDecoder *d, OldGlobal *function) {
  Str name = function->name;
  if (function->kind != GLOBAL_FUNCTION || !str_consume(&name, STR("llvm.")))
    return;
  if (!is_c_function(name) || function->defined) {
    Buffer text = {.arena = d->arena};
    put_text(&text, "old.");
    put_str(&text, function->name);
    name = buffer_str(&text);
    report(d->findings, RULE_LIFTED, ALL_RELEASES, site_at(function->pos),
           "@%S has no sure equivalent today, and is now the ordinary function @%S", function->name, name);
  }
  function->name = name;
}

void recognise_intrinsics(BytecodeDecoder *d, Source *source) {
  const bool value_lists = has_value_lists(d);
  bool has_debug_info = false;
  for (uint32_t i = 0; i < source->globals.count; i++) {
    OldGlobal *const function = &source->globals.items[i];
    if (has(d, HELD_LISTS))
      function->intrinsic = find_row(d, function, with_held_lists, COUNT_OF(with_held_lists));
    else if (value_lists)
      function->intrinsic = find_row(d, function, with_value_lists, COUNT_OF(with_value_lists));
    if (!function->intrinsic)
      function->intrinsic = find_row(d, function, with_any_lists, COUNT_OF(with_any_lists));
    if (!function->intrinsic)
      give_plain_name(d, function);
    if (!has_debug_info && function->intrinsic && function->intrinsic->lifting == AS_DEBUG_INFO) {
      has_debug_info = true;
      report(d->findings, RULE_LIFTED, ALL_RELEASES, site_at(function->pos),
             "the calls of llvm.dbg.* are left out, since debug info of this age has no modern form");
    }
  }
}

// Declaring.

static TypeId modern_type(const Module *module, char letter, TypeId overloaded) {
  switch (letter) {
  case 'v': return TY_VOID;
  case '0': return TY_I1;
  case 'c': return TY_I8;
  case 'l': return TY_I64;
  case 'p': return type_byte_pointer(module);
  case 'P': return type_pointer(module, type_byte_pointer(module), 0);
  case 's': return overloaded;
  default: return TY_I32;
  }
}

static Str modern_name(const BytecodeDecoder *d, const char *pattern, TypeId overloaded) {
  Buffer name = {.arena = d->arena};
  for (; *pattern; pattern++) {
    if (*pattern == '*') {
      put_text(&name, d->module->opaque_pointers ? "p0" : "p0i8");
    } else if (*pattern == '%') {
      put_char(&name, type_is_float(overloaded) ? 'f' : 'i');
      put_unsigned(&name, type_primitive_bits(d->module, overloaded));
    } else {
      put_char(&name, *pattern);
    }
  }
  return buffer_str(&name);
}

static RuntimeDecl *declare_replacement(const BytecodeDecoder *d, Module *module, const OldGlobal *function) {
  const char *const prototype = function->intrinsic->modern_prototype;
  const char *const place = strchr(prototype + 1, 's');
  const TypeId overloaded =
      place ? lifted(d, part_of(d, part_of(d, function->type, 0), (uint32_t)(place - prototype))) : TY_NONE;
  TypeId types[1 + LIFT_MOST_ARGUMENTS] = {TY_NONE};
  uint32_t count = 0;
  for (; prototype[count]; count++)
    types[count] = modern_type(module, prototype[count], overloaded);
  return runtime_declare(module, d->source->runtime,
                         modern_name(d, function->intrinsic->modern_name, overloaded),
                         type_function(module, types[0], types + 1, count - 1, false));
}

void declare_replacements(BytecodeDecoder *d, Source *source, Module *module) {
  for (uint32_t i = 0; i < source->globals.count; i++) {
    OldGlobal *const function = &source->globals.items[i];
    if (function->intrinsic && function->intrinsic->modern_name[0]) {
      function->replacement = declare_replacement(d, module, function);
      runtime_use(function->replacement); // the file declared it, so it stays even if nothing calls it
    }
  }
}
