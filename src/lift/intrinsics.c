// Telling the old intrinsics, and declaring those that replace them.
#include "lift/intrinsics.h"

#include "ir/attribute.h"

static const OldIntrinsic since_bytecode[] = {
    {"va_start", "vp", AS_INTRINSIC, "vp", "llvm.va_start", 0},
    {"va_copy", "vpp", AS_INTRINSIC, "vpp", "llvm.va_copy", 0},
    {"va_end", "vp", AS_INTRINSIC, "vp", "llvm.va_end", 0},
    {"memcpy", "?ppii", AS_TRANSFER, "vpps0", "llvm.memcpy.*.*.%", 0},
    {"memmove", "?ppii", AS_TRANSFER, "vpps0", "llvm.memmove.*.*.%", 0},
    {"memset", "?piii", AS_TRANSFER, "vpcs0", "llvm.memset.*.%", 0},
    {"sqrt", "ff", AS_INTRINSIC, "ss", "llvm.sqrt.%", 0},
    {"powi", "ffi", AS_INTRINSIC, "ssw", "llvm.powi.%.i32", 0},
    {"bswap", "ii", AS_INTRINSIC, "ss", "llvm.bswap.%", 0},
    {"ctpop", "ii", AS_INTRINSIC, "ss", "llvm.ctpop.%", 0},
    {"ctlz", "ii", AS_INTRINSIC, "ss0", "llvm.ctlz.%", 0},
    {"cttz", "ii", AS_INTRINSIC, "ss0", "llvm.cttz.%", 0},
    {"returnaddress", "pi", AS_INTRINSIC, "pw", "llvm.returnaddress", 0},
    {"frameaddress", "pi", AS_INTRINSIC, "pw", "llvm.frameaddress.*", 0},
    {"stacksave", "p", AS_INTRINSIC, "p", "llvm.stacksave", 0},
    {"stackrestore", "vp", AS_INTRINSIC, "vp", "llvm.stackrestore", 0},
    {"pcmarker", "vi", AS_INTRINSIC, "vw", "llvm.pcmarker", 0},
    {"readcyclecounter", "i", AS_INTRINSIC, "l", "llvm.readcyclecounter", 0},
    {"prefetch", "vpii", AS_INTRINSIC, "vpww1", "llvm.prefetch.*", 0},
    {"gcroot", "vpp", AS_ROOT, "vPp", "llvm.gcroot", 0},
};

#define MODIFY(name, operation)                                                                              \
  { "atomic." name, "ips", AS_MODIFY, "", "", RMW_##operation }
#define X86(name, prototype, operation)                                                                      \
  { "x86." name, prototype, AS_X86, "", "", X86_##operation }

static const OldIntrinsic since_bitcode[] = {
    {"init.trampoline", "pppp", AS_TRAMPOLINE, "vppp", "llvm.init.trampoline", 0},
    {"part.select", "isii", AS_PART_SELECT, "ss", "llvm.bitreverse.%", 0},
    {"part.set", "isxii", AS_PART_SET, "ss", "llvm.bitreverse.%", 0},
    {"eh.exception", "p", AS_EXCEPTION, "", "", 0},
    {"eh.selector", "ipp", AS_SELECTOR, "", "", 0},
    {"eh.filter", "ipp", AS_FILTER, "", "", 0},
    {"eh.typeid.for", "ip", AS_INTRINSIC, "wp", "llvm.eh.typeid.for", 0},
    {"eh.resume", "vpi", AS_INTRINSIC, "vp", "_Unwind_Resume", 0},
    {"memory.barrier", "vbbbbb", AS_FENCE, "", "", 0},
    {"atomic.lcs", "ipss", AS_EXCHANGE, "", "", 0},
    {"atomic.cmp.swap", "ipss", AS_EXCHANGE, "", "", 0},
    MODIFY("swap", XCHG),
    MODIFY("las", ADD),
    MODIFY("lss", SUB),
    MODIFY("load.add", ADD),
    MODIFY("load.sub", SUB),
    MODIFY("load.and", AND),
    MODIFY("load.nand", NAND),
    MODIFY("load.or", OR),
    MODIFY("load.xor", XOR),
    MODIFY("load.min", MIN),
    MODIFY("load.max", MAX),
    MODIFY("load.umin", UMIN),
    MODIFY("load.umax", UMAX),
    X86("sse2.loadh.pd", "2sp", LOAD_HIGH),
    X86("sse2.loadl.pd", "2sp", LOAD_LOW),
    X86("sse2.movl.dq", "4s", KEEP_LOW),
    X86("sse2.movs.d", "2ss", MOVE_LOW),
    X86("sse2.shuf.pd", "2ssi", SHUFFLE),
    X86("sse2.unpckh.pd", "2ss", UNPACK_HIGH),
    X86("sse2.unpckl.pd", "2ss", UNPACK_LOW),
    X86("sse2.punpckh.qdq", "2ss", UNPACK_HIGH),
    X86("sse2.punpckl.qdq", "2ss", UNPACK_LOW),
    X86("sse41.pmulld", "4ss", MULTIPLY),
    X86("ssse3.palign.r", "Vssc", ALIGN),
    X86("ssse3.palign.r.128", "Vssc", ALIGN),
};

static bool fits_letter(const Module *module, TypeId type, char letter) {
  const bool is_pointer = type_is_pointer(module, type);
  const uint64_t vector_bits = type_is_vector(module, type) ? type_primitive_bits(module, type) : 0;
  switch (letter) {
  case 'v': return type == TY_VOID;
  case 'b': return type == TY_I1;
  case 'c': return type == TY_I8;
  case 'i': return type_is_integer(module, type) && type != TY_I1;
  case 'f': return type_is_float(type);
  case 'p': return is_pointer;
  case 'x': return is_pointer || type_is_integer(module, type) || type_is_float(type);
  case '2':
  case '4': return vector_bits == 128 && type_length(module, type) == (uint64_t)(letter - '0');
  case 'V': return vector_bits == 64 || vector_bits == 128;
  default: return is_pointer || type == TY_VOID;
  }
}

// Floating-point parts must be of one type, since nothing converts between them.
static bool fits_prototype(const Module *module, const Type *signature, const char *prototype) {
  if (!*prototype)
    return fits_letter(module, signature->element, '?');
  bool fits = strlen(prototype) == 1 + signature->member_count;
  for (uint32_t i = 0; fits && prototype[i]; i++) {
    const TypeId type = i ? signature->members[i - 1] : signature->element;
    fits = prototype[i] == 's' ? type == signature->element
                               : fits_letter(module, type, prototype[i]) &&
                                     (prototype[i] != 'f' || type == signature->members[0]);
  }
  return fits;
}

// From LLVM 1.7 on, a name ends in the types that its prototype gives as well.
static bool fits_name(Str name, const char *stem) {
  if (!str_consume(&name, STR("llvm.")) || !str_consume(&name, str_of(stem)))
    return false;
  return !name.size ||
         ((str_consume(&name, STR(".i")) || str_consume(&name, STR(".f"))) && str_take_digits(&name).size);
}

const OldIntrinsic *lift_find_row(const Module *module, Str name, TypeId signature, const OldIntrinsic *rows,
                                  size_t count) {
  for (size_t i = 0; i < count; i++) {
    if (fits_name(name, rows[i].name) &&
        fits_prototype(module, type_at(module, signature), rows[i].prototype))
      return &rows[i];
  }
  return NULL;
}

const OldIntrinsic *lift_find_intrinsic(const Module *module, Str name, TypeId signature) {
  return lift_find_row(module, name, signature, since_bytecode, COUNT_OF(since_bytecode));
}

const OldIntrinsic *lift_find_later_intrinsic(const Module *module, Str name, TypeId signature) {
  const OldIntrinsic *const row = lift_find_intrinsic(module, name, signature);
  if (row && row->lifting == AS_TRANSFER &&
      type_at(module, signature)->members[0] != type_byte_pointer(module))
    return NULL; // only bytecode let any pointer pass
  return row ? row : lift_find_row(module, name, signature, since_bitcode, COUNT_OF(since_bitcode));
}

// Those that become ordinary functions.

static bool returns_twice(Str name) { return str_is(name, "setjmp") || str_is(name, "sigsetjmp"); }

Str lift_c_function(Str name) {
  const bool is_c = str_consume(&name, STR("llvm.")) &&
                    (returns_twice(name) || str_is(name, "longjmp") || str_is(name, "siglongjmp"));
  return is_c ? name : STR("");
}

void lift_returns_twice(const Module *module, Global *function, Str name) {
  if (!returns_twice(name))
    return;
  const AttrSetId set = attr_list_slot(attr_list_at(module, function->attrs), SLOT_FUNCTION);
  function->attrs = attr_list_with(module, function->attrs, SLOT_FUNCTION,
                                   attr_set_with(module, set, (Attr){.kind = ATTR_RETURNS_TWICE}));
}

Str lift_plain_name(Findings *findings, Arena *arena, Str name, Pos pos) {
  Buffer text = {.arena = arena};
  put_text(&text, "old.");
  put_str(&text, name);
  report(findings, RULE_LIFTED, ALL_RELEASES, site_at(pos),
         "@%S has no sure equivalent today, and is now the ordinary function @%S", name, buffer_str(&text));
  return buffer_str(&text);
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

static Str modern_name(const Module *module, Arena *arena, const char *pattern, TypeId overloaded) {
  Buffer name = {.arena = arena};
  for (; *pattern; pattern++) {
    if (*pattern == '*') {
      put_text(&name, module->opaque_pointers ? "p0" : "p0i8");
    } else if (*pattern == '%') {
      put_char(&name, type_is_float(overloaded) ? 'f' : 'i');
      put_unsigned(&name, type_primitive_bits(module, overloaded));
    } else {
      put_char(&name, *pattern);
    }
  }
  return buffer_str(&name);
}

RuntimeDecl *lift_declare_replacement(Module *module, RuntimeDecls *runtime, const OldIntrinsic *row,
                                      TypeId signature) {
  if (!row->modern_name[0])
    return NULL;
  const char *const prototype = row->modern_prototype;
  const char *const place = strchr(prototype + 1, 's');
  const TypeId overloaded = place ? type_at(module, signature)->members[place - prototype - 1] : TY_NONE;
  TypeId types[1 + LIFT_MOST_ARGUMENTS] = {TY_NONE};
  uint32_t count = 0;
  for (; prototype[count]; count++)
    types[count] = modern_type(module, prototype[count], overloaded);
  return runtime_declare(module, runtime, modern_name(module, &module->arena, row->modern_name, overloaded),
                         type_function(module, types[0], types + 1, count - 1, false));
}
